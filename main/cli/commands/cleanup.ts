import { t } from '../../../shared/messages/index.ts';
import { absolute, absoluteList, type Cli, paged, wholeNumber } from '../command.ts';

type Actions = typeof import('./cleanup-actions.ts');

const numberList = (text: string, earlier: number[] = []) => [...earlier, wholeNumber(text)];

export function declareCleanup({ program, session, act }: Cli): void {
  const action = (name: keyof Actions) =>
    act(async (argument: unknown, options: object) =>
      (await import('./cleanup-actions.ts'))[name](session, argument as never, options),
    );
  const plan = program.command('plan').description(t('cleanup.cli.plan'));
  const onPlan = (name: 'run' | 'undo' | 'purge' | 'show') =>
    paged(plan.command(name).description(t(`cleanup.cli.${name}`)))
      .argument('<id>', t('cleanup.cli.id'))
      .action(action(name));

  plan
    .command('create')
    .description(t('cleanup.cli.create'))
    .argument('[paths...]', t('cleanup.cli.paths'), absoluteList)
    .option('--safe', t('cleanup.cli.safe'))
    .option('--copies-of <keeper>', t('cleanup.cli.copiesOf'), absolute)
    .action(action('create'));
  onPlan('run').requiredOption('--approve <digest>', t('cleanup.cli.approve'));
  onPlan('undo').option('--item <number>', t('cleanup.cli.item'), numberList);
  onPlan('purge')
    .option('--item <number>', t('cleanup.cli.item'), numberList)
    .option('--approve <digest>', t('cleanup.cli.approve'));
  onPlan('show');
  paged(program.command('audit').description(t('cleanup.cli.audit')))
    .argument('[id]', t('cleanup.cli.ofPlan'))
    .action(action('audit'));
}
