import { type Command, InvalidArgumentError, Option } from 'commander';
import { type ContentKind, KIND_NAMES } from '../../shared/content-kind.ts';
import { t } from '../../shared/messages/index.ts';
import { CLOUD_STATES, type Filter, MEASURES, type Measure } from '../../shared/model/filter.ts';

export type FilterOptions = Omit<Filter, 'kinds'> & { type?: ContentKind[]; size?: Measure };

const spelled = (choice: string) => choice.trim().toLowerCase().replaceAll('_', '-');

/** Takes several choices, after commas or by being given again. */
function listOption(flags: string, about: 'type' | 'cloud', values: readonly string[]): Option {
  const choices = values.map(spelled).join(', ');
  return new Option(flags, t(`search.options.${about}`, { choices })).argParser((text, earlier: string[] = []) => [
    ...earlier,
    ...text.split(',').map((word) => {
      const value = values.find((known) => spelled(known) === spelled(word));
      if (!value) throw new InvalidArgumentError(t('search.notAChoice', { choices }));
      return value;
    }),
  ]);
}

export function filtered(command: Command): Command {
  return command
    .option('--min-size <size>', t('search.options.minSize'))
    .option('--max-size <size>', t('search.options.maxSize'))
    .option('--older-than <when>', t('search.options.olderThan'))
    .option('--newer-than <when>', t('search.options.newerThan'))
    .addOption(listOption('--type <types>', 'type', KIND_NAMES))
    .addOption(listOption('--cloud <states>', 'cloud', CLOUD_STATES))
    .addOption(new Option('--size <size>', t('search.options.size')).choices(MEASURES));
}

export function filterOf({ minSize, maxSize, olderThan, newerThan, type, cloud, size }: FilterOptions) {
  return { size, filter: { minSize, maxSize, olderThan, newerThan, kinds: type, cloud } };
}
