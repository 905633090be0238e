import { hash } from 'node:crypto';
import canonicalize from 'canonicalize';

/** The SHA-256 of a value's canonical JSON (RFC 8785), which has no way to write a name's stray bytes as text. */
export function digestOf(value: object): string {
  const wellFormed = JSON.parse(JSON.stringify(value), (_, part) =>
    typeof part === 'string' && !part.isWellFormed() ? { utf16: Buffer.from(part, 'utf16le').toString('hex') } : part,
  );
  return hash('sha256', canonicalize(wellFormed) ?? '');
}
