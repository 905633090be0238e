// Names are bytes. In a string, a byte that is not part of valid UTF-8 stands as the lone surrogate U+DC00 + byte.

const ESCAPE_BASE = 0xdc00;
const ESCAPED_BYTE = /([\udc80-\udcff])/u;
const decoder = new TextDecoder('utf-8', { ignoreBOM: true });
const encoder = new TextEncoder();

export function decodeName(bytes: Uint8Array): string {
  const text = decoder.decode(bytes);
  if (!text.includes('\ufffd')) return text;
  let name = '';
  for (let at = 0; at < bytes.length; ) {
    const lead = bytes[at] ?? 0;
    const sequence = bytes.subarray(at, at + (lead < 0x80 ? 1 : lead < 0xe0 ? 2 : lead < 0xf0 ? 3 : 4));
    const character = decoder.decode(sequence);
    const valid = !character.includes('\ufffd') || sequence.join() === '239,191,189';
    name += valid ? character : String.fromCharCode(ESCAPE_BASE + lead);
    at += valid ? sequence.length : 1;
  }
  return name;
}

export function encodeName(name: string): Uint8Array {
  if (name.isWellFormed()) return encoder.encode(name);
  const parts = name.split(ESCAPED_BYTE);
  return Uint8Array.from(
    parts.flatMap((part, index) => (index % 2 ? [part.charCodeAt(0) - ESCAPE_BASE] : [...encoder.encode(part)])),
  );
}

const INVISIBLE = /[\p{Cc}\p{Cs}\p{Bidi_Control}\u2028\u2029]/gu;

/** Spells out what a terminal would obey or a reader would miss: control characters, direction marks and stray bytes. */
export function visibleName(name: string): string {
  return name.replace(INVISIBLE, (character) => {
    const code = character.charCodeAt(0);
    if (ESCAPED_BYTE.test(character)) return `\\x${(code - ESCAPE_BASE).toString(16)}`;
    return code < 0x80 ? `\\x${code.toString(16).padStart(2, '0')}` : `\\u${code.toString(16).padStart(4, '0')}`;
  });
}
