// Commander has no catalog of its own, so its English is recognised here and said again from ours.
import type { CommanderError, HelpConfiguration } from 'commander';
import { StowageError } from '../../shared/failure.ts';
import { t } from '../../shared/messages/index.ts';
import { widthOf } from './width.ts';

const HEADINGS = new Map([
  ['Usage:', 'usage'],
  ['Arguments:', 'arguments'],
  ['Options:', 'options'],
  ['Global Options:', 'globalOptions'],
  ['Commands:', 'commands'],
] as const);

export const HELP: HelpConfiguration = {
  showGlobalOptions: true,
  displayWidth: widthOf,
  styleTitle(title) {
    const heading = HEADINGS.get(title as never);
    return heading ? t(`usage.heading.${heading}`) : title;
  },
  styleDescriptionText: (text) =>
    text
      .replace('display help for command', t('usage.help'))
      .replace(/(?<=\(|, )(choices|default): /g, (_, word: 'choices' | 'default') => t(`usage.${word}`)),
};

/** `rest` is a further sentence: one of these, or one of ours. */
const SENTENCES = {
  unknownOption: /^error: unknown option '(?<name>.*)'(?:\n(?<rest>.*))?$/s,
  unknownCommand: /^error: unknown command '(?<name>.*)'(?:\n(?<rest>.*))?$/s,
  missingArgument: /^error: missing required argument '(?<name>.*)'$/,
  missingValue: /^error: option '(?<name>.*)' argument missing$/,
  missingOption: /^error: required option '(?<name>.*)' not specified$/,
  conflict: /^error: option '(?<name>[^']*)' cannot be used with option '(?<other>.*)'$/,
  excess: /^error: too many arguments.*? Expected (?<expected>\d+) \w+ but got (?<received>\d+): (?<values>.*)\.$/s,
  badOption: /^error: option '(?<name>[^']*)' argument '(?<value>.*?)' is invalid\. (?<rest>.*)$/s,
  badArgument: /^error: command-argument value '(?<value>.*)' is invalid for argument '(?<name>[^']*)'\. (?<rest>.*)$/s,
  allowed: /^Allowed choices are (?<choices>.*)\.$/,
  suggestion: /^\(Did you mean (?:one of )?(?<names>.*)\?\)$/,
};

function reword(message: string): string {
  for (const name of Object.keys(SENTENCES) as (keyof typeof SENTENCES)[]) {
    const replace = SENTENCES[name].exec(message)?.groups;
    if (!replace) continue;
    const sentence = t(`usage.error.${name}`, { replace, defaultValue: message });
    return replace.rest ? `${sentence} ${reword(replace.rest)}` : sentence;
  }
  return message;
}

export function usageError({ code, message }: CommanderError): StowageError {
  return new StowageError(
    'usage',
    { detail: code === 'commander.help' ? t('cli.noCommand') : reword(message) },
    'usage',
  );
}
