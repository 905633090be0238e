// Builds what the kernel would, from getattrlist(2) and sys/mount.h. It shares no constant with the parser.

type Time = bigint | undefined;

/** Times are nanoseconds. A field that is left out is one that the filesystem does not return. */
export interface Attributes {
  error?: number;
  name?: Uint8Array;
  type?: number;
  created?: Time;
  modified?: Time;
  changed?: Time;
  accessed?: Time;
  flags?: number;
  fileId?: bigint;
  mountStatus?: number;
  folderAllocated?: bigint;
  links?: number;
  allocated?: bigint;
  dataLength?: bigint;
}

const u32 = (...values) => Buffer.from(Uint32Array.from(values).buffer);
const u64 = (...values) => Buffer.from(BigUint64Array.from(values).buffer);
const padded = (bytes, multiple) => Buffer.concat([bytes], Math.ceil(bytes.length / multiple) * multiple);

function timespec(time) {
  const nanoseconds = ((time % 10n ** 9n) + 10n ** 9n) % 10n ** 9n;
  return u64((time - nanoseconds) / 10n ** 9n, nanoseconds);
}

const [COMMON, DIRECTORY, FILE] = [0, 2, 3];
const FIELDS = [
  ['error', COMMON, 0x20000000, u32],
  ['name', COMMON, 0x1, (name) => u32(0, name.length + 1)],
  ['type', COMMON, 0x8, u32],
  ['created', COMMON, 0x200, timespec],
  ['modified', COMMON, 0x400, timespec],
  ['changed', COMMON, 0x800, timespec],
  ['accessed', COMMON, 0x1000, timespec],
  ['flags', COMMON, 0x40000, u32],
  ['fileId', COMMON, 0x2000000, u64],
  ['mountStatus', DIRECTORY, 0x4, u32],
  ['folderAllocated', DIRECTORY, 0x8, u64],
  ['links', FILE, 0x1, u32],
  ['allocated', FILE, 0x4, u64],
  ['dataLength', FILE, 0x200, u64],
] as const;

/** One record, with those of `attributes` that the `attrlist` asks for. */
export function attributeRecord(attributes: Attributes, list: Uint8Array): Buffer {
  const asked = new Uint32Array(list.buffer, list.byteOffset + 4, 5);
  const returned = [asked[COMMON] & 0x80000000, 0, 0, 0, 0];
  const present = FIELDS.filter(([field, group, bit]) => attributes[field] !== undefined && asked[group] & bit);
  for (const [, group, bit] of present) returned[group] |= bit;
  const packed = present.map(([field, , , pack]) => pack(attributes[field]));
  const nameIndex = present.findIndex(([field]) => field === 'name');
  if (nameIndex >= 0) {
    packed[nameIndex].writeInt32LE(Buffer.concat(packed.slice(nameIndex)).length);
    packed.push(Buffer.concat([attributes.name, Buffer.alloc(1)]));
  }
  const record = padded(Buffer.concat([u32(0, ...returned), ...packed]), 8);
  record.writeUInt32LE(record.length);
  return record;
}

export interface Statfs {
  type: string;
  path: string;
  source: string;
  flags: number;
}

export function statfsRecord({ type, path, source, flags }: Statfs, id: number): Buffer {
  const text = (value, size) => Buffer.concat([Buffer.from(value)], size);
  const [sizes, counts, owner, typeNumber, subtype] = [u32(4096, 4096), u64(9n, 8n, 7n, 6n, 5n), 501, 26, 1];
  const numbers = u32(id, typeNumber, owner, typeNumber, flags, subtype);
  return Buffer.concat([
    sizes,
    counts,
    numbers,
    text(type, 16),
    text(path, 1024),
    text(source, 1024),
    Buffer.alloc(32),
  ]);
}
