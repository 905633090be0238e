// Runs secretlint's rules without its engine, whose profiler keeps a hundred marks for every file and searches them all.
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import type { SecretLintRuleContext, SecretLintRuleReportDescriptor, SecretLintSourceCode } from '@secretlint/types';
import type { Span } from './text.ts';

export interface Secret {
  /** The rule's own part of its id, such as `github`. */
  rule: string;
  span: Span;
}

/** What an edit puts in a secret's place. */
export const REDACTED = '********';

/** Where a rule reports more than the secret, the first group is the part that is. */
const SECRET_PART: Record<string, RegExp> = {
  basicauth: /^[^:]+:\/\/[^:]+:([^@]+)@/d,
  'database-connection-string': /:\/\/[^:]+:([^@]+)@/d,
  gcp: /"private_key"\s*:\s*"([^"]+)"/d,
};

/** A blank, a secret that is masked already, or the word that manuals write in a password's place. */
const STAND_IN = /^(\s|\*+\s*$|pass(word|wd)?$)/i;

/** The rule's option for access key ids also turns this on, which is no secret. */
const ACCOUNT_NUMBER = 'AWSAccountID';

// The preset's one filter obeys comments in the file, and no comment may turn masking off.
const SCANNERS = rules
  .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
  .map((creator) => {
    const reports: SecretLintRuleReportDescriptor[] = [];
    const context: SecretLintRuleContext = {
      sharedOptions: {},
      createTranslator: () => (messageId, data) => ({ message: '', messageId: String(messageId), data }),
      report: (report) => void reports.push(report),
      ignore() {},
    };
    const rule = creator.meta.id.replace('@secretlint/secretlint-rule-', '');
    return { rule, reports, handler: creator.create(context, { enableIDScanRule: true }) };
  });

/** In order, and apart. `name` is the file's, since some rules are for one kind of file. */
export function findSecrets(content: string, name: string): Secret[] {
  // Told of any other extension, a rule might open the file by itself, past the read gate.
  const source = { content, filePath: name, ext: name.endsWith('.json') ? '.json' : '' } as SecretLintSourceCode;
  const found: Secret[] = [];
  for (const { rule, reports, handler } of SCANNERS) {
    void handler.file?.(source);
    for (const report of reports.splice(0)) {
      const span = spanOf(rule, report, content);
      if (!STAND_IN.test(content.slice(...span)) && report.message.messageId !== ACCOUNT_NUMBER)
        found.push({ rule, span });
    }
  }
  const apart: Secret[] = [];
  for (const secret of found.sort((a, b) => a.span[0] - b.span[0])) {
    const last = apart.at(-1);
    if (last && secret.span[0] < last.span[1]) last.span[1] = Math.max(last.span[1], secret.span[1]);
    else apart.push(secret);
  }
  return apart;
}

function spanOf(rule: string, { range: [from, to], message }: SecretLintRuleReportDescriptor, content: string): Span {
  const part = SECRET_PART[rule]?.exec(content.slice(from, to))?.indices?.[1];
  if (part) return [from + part[0], from + part[1]];
  // Some rules give the secret's length but the start of the words before it, so the value itself has the last word.
  const value = Object.values(message.data ?? {}).find((text) => typeof text === 'string' && text.length === to - from);
  const start = typeof value === 'string' ? Math.max(from, content.indexOf(value, from)) : from;
  return [start, start + to - from];
}
