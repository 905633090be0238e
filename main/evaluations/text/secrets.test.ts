import { generateKeyPairSync } from 'node:crypto';
import { rules } from '@secretlint/secretlint-rule-preset-recommend';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { reports } from '../../../shared/messages/en/reports.ts';
import { patched } from '../patch.ts';
import { AWS_SECRET, TOKEN } from '../testing/samples.ts';
import { maskWords, Quotable } from './quote.ts';
import { findSecrets, REDACTED } from './secrets.ts';

const found = (content, name = 'a.txt') => findSecrets(content, name).map(({ span }) => content.slice(...span));
const KEY = generateKeyPairSync('ec', { namedCurve: 'P-256' }).privateKey.export({ type: 'pkcs8', format: 'pem' });
const KEY_ID = ['AKIA', 'Q3ZT7WXK2MLP9RVB'].join('');

test.each([
  ['a token', 'a.txt', `use ${TOKEN}.`, TOKEN],
  ['an AWS secret after its name', 'a.env', `AWS_SECRET_ACCESS_KEY="${AWS_SECRET}"`, AWS_SECRET],
  ['an AWS key id', 'a.env', `id: ${KEY_ID}`, KEY_ID],
  ['an npm token after its name', '.npmrc', '//host/:_authToken=plain-words\r\n', 'plain-words'],
  ['a database password', 'a.js', 'open("postgres://app:tiger-lily@db.internal/shop");', 'tiger-lily'],
  ['a password in an address', 'a.md', 'https://ann:tiger-lily@files.example.com/x', 'tiger-lily'],
  ['a private key', 'key', `before\n${KEY}after`, KEY.trim()],
  [
    'a service account',
    'a.json',
    JSON.stringify({ private_key_id: '1', private_key: KEY }),
    JSON.stringify(KEY).slice(1, -1),
  ],
  ['a token that a comment excuses', 'a.js', `// secretlint-disable\n${TOKEN}`, TOKEN],
])('finds exactly %s, and nothing once it is redacted', (_, name, content, secret) => {
  expect(found(content, name)).toEqual([secret]);
  expect(found(content.replace(secret, REDACTED), name)).toEqual([]);
});

test.each([
  'ghp_short',
  'AKIAIOSFODNN7EXAMPLE',
  'aws_account_id = 1234-5678-9012',
  'postgres://user:password@localhost/db',
  'https://user:pass@sub.example.com:8080/p',
  'commit 3f786850e387550fdab836ed7e6dc881de23001b',
])('finds nothing in %s', (content) => expect(found(content)).toEqual([]));

test('every rule has words for what it finds', () => {
  const ids = rules.filter(({ meta }) => !meta.id.includes('filter')).map(({ meta }) => meta.id.split('-rule-')[1]);
  expect(Object.keys(reports.secretKind)).toEqual(ids.sort());
});

test('masking hides repeats and bare keys, and leaves paths and names', () => {
  expect(maskWords('mysql://app:tiger-lily@db, so type tiger-lily')).toBe('mysql://app:••••••••@db, so type ••••••••');
  expect(maskWords(`the key is ${AWS_SECRET}`)).toBe('the key is ••••••••');
  const plain = '/home/ann/Projects/app2/src/main and createReadStreamFromFileHandle';
  expect(maskWords(plain)).toBe(plain);
});

test('redacting changes only the secret’s bytes, and no excerpt shows a part of it', async () => {
  const around = fc.string({
    unit: fc.constantFrom('é', '😀', 'a', ' ', '\r\n', '\n', '\r'),
    maxLength: 300,
    size: 'max',
  });
  const encodings = fc.constantFrom(['', 'utf8'], ['\ufeff', 'utf8'], ['\ufeff', 'utf16le']);
  const property = fc.property(around, around, encodings, (before, after, [bom, encoding]) => {
    const saved = (middle) => Buffer.from(`${bom}${before} ${middle} ${after}`, encoding);
    const file = new Quotable('/a.txt', saved(TOKEN));
    const secrets = file.secretsIn([0, file.text.content.length]);
    expect(patched(saved(TOKEN), file.text.splices(secrets, REDACTED))).toEqual(saved(REDACTED));
    const start = secrets[0][0];
    expect(file.excerpt([Math.max(0, start - 130), Math.max(1, start - 110)]).text.join()).not.toContain('ghp');
    expect(file.excerpt(secrets[0]).text.join()).toContain(' •••••••• ');
  });
  await fc.assert(property, { seed: 7, numRuns: 200 });
});
