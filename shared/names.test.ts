import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { describeFailure } from './messages/index.ts';
import { decodeName, encodeName, visibleName } from './names.ts';

test('any bytes survive being a string, and JSON', async () => {
  const byte = fc.oneof(fc.nat(255), fc.constantFrom(0xed, 0xb2, 0x80, 0xef, 0xbf, 0xbd, 0xbb, 0xf0, 0x9f));
  const survives = (bytes) => {
    const name = JSON.parse(JSON.stringify(decodeName(Uint8Array.from(bytes))));
    expect([...encodeName(name)]).toEqual(bytes);
  };
  await fc.assert(fc.property(fc.array(byte), survives), { seed: 1, numRuns: 2000 });
});

test('a stray byte is a lone surrogate, and a real replacement character stays itself', () => {
  expect(decodeName(Uint8Array.of(0x6e, 0xe0, 0xef, 0xbf, 0xbd, 0xf0, 0x9f, 0x92, 0xa9))).toBe('n\udce0\ufffd💩');
});

test('what a terminal would obey is spelled out, and the rest is left alone', () => {
  expect(visibleName('a\n\x1b[2J\u202e\udce0 é💩')).toBe('a\\x0a\\x1b[2J\\u202e\\xe0 é💩');
});

test('a name in a message stays text', () => {
  const path = '/$t(cli.about) {{path}} $& <b>\x1b';
  expect(describeFailure({ code: 'path-missing', values: { path } })).toBe(
    '/$t(cli.about) {{path}} $& <b>\\x1b does not exist.',
  );
});
