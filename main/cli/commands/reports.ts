import { Argument } from 'commander';
import { t } from '../../../shared/messages/index.ts';
import { NOTE_SCOPES, type NoteScope } from '../../../shared/model/reports.ts';
import type { Paging } from '../../../shared/paging.ts';
import { absolute, absoluteList, type Cli, paged, wholeNumber } from '../command.ts';
import type { RunOptions, ShowOptions } from './reports/actions.ts';

const actions = () => import('./reports/actions.ts');

export function declareReports({ program, session, act }: Cli): void {
  const reports = program.command('eval').description(t('reports.cli.about'));
  paged(reports.command('run'))
    .description(t('reports.cli.run'))
    .argument('[roots...]', t('reports.cli.roots'), absoluteList)
    .option('--contradictions', t('reports.cli.contradictions'))
    .option('--model-seconds <seconds>', t('reports.cli.modelSeconds'), wholeNumber)
    .action(act(async (roots: string[], options: RunOptions) => (await actions()).run(session, roots, options)));
  paged(reports.command('list', { isDefault: true }))
    .description(t('reports.cli.list'))
    .action(act(async (options: Partial<Paging>) => (await actions()).list(session, options)));
  paged(reports.command('show <id>'))
    .description(t('reports.cli.show'))
    .option('--details', t('reports.cli.details'))
    .action(act(async (id: string, options: ShowOptions) => (await actions()).show(session, id, options)));
  reports
    .command('apply <id> <finding>')
    .description(t('reports.cli.apply'))
    .option('--yes', t('reports.cli.yes'))
    .action(
      act(async (id: string, finding: string, { yes = false }: { yes?: boolean }) =>
        (await actions()).apply(session, id, finding, yes),
      ),
    );
  reports
    .command('scope')
    .description(t('reports.cli.scope'))
    .addArgument(new Argument('<path>').argParser(absolute))
    .addArgument(new Argument('<scope>').choices(NOTE_SCOPES))
    .action(act(async (path: string, scope: NoteScope) => (await actions()).scope(session, path, scope)));
}
