import type { Handle } from '../opener.ts';
import type { MacCalls } from './calls.ts';

// From sys/attr.h. With the option, the list's last mask asks for extended attributes.
const ATTR_CMN_RETURNED_ATTRS = 0x80000000;
const ATTR_CMNEXT_PRIVATESIZE = 0x8;
const FSOPT_ATTR_CMN_EXTENDED = 0x20;
const REQUEST = new Uint8Array(Uint32Array.of(5, ATTR_CMN_RETURNED_ATTRS, 0, 0, 0, ATTR_CMNEXT_PRIVATESIZE).buffer);
const Reply = { extendedMask: 20, size: 24, bytes: 32 } as const;

/** What deleting a file would free at once, without what clones and snapshots hold. `null` if the volume does not say. */
export function privateBytes(calls: Pick<MacCalls, 'fgetattrlist'>, file: Handle): number | null {
  const reply = Buffer.alloc(Reply.bytes);
  if (calls.fgetattrlist(file, REQUEST, reply, reply.length, FSOPT_ATTR_CMN_EXTENDED) < 0) return null;
  const isThere = reply.readUInt32LE(Reply.extendedMask) & ATTR_CMNEXT_PRIVATESIZE;
  return isThere ? Number(reply.readBigInt64LE(Reply.size)) : null;
}
