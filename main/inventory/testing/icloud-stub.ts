/** A binary property list of `objects`, the first of which is its top. Members are referred to by one byte. */
export function binaryPlist(objects: Buffer[]): Buffer {
  const header = Buffer.from('bplist00');
  const offsets = Buffer.alloc(objects.length * 2);
  let end = header.length;
  for (const [index, object] of objects.entries()) {
    offsets.writeUInt16BE(end, index * 2);
    end += object.length;
  }
  const trailer = Buffer.alloc(32);
  trailer.set([2, 1], 6);
  trailer.writeUInt32BE(objects.length, 12);
  trailer.writeUInt32BE(end, 28);
  return Buffer.concat([header, ...objects, offsets, trailer]);
}

const text = (ascii: string) => Buffer.concat([Buffer.from([0x5f, 0x10, ascii.length]), Buffer.from(ascii)]);

/** The content of `.<name>.icloud`, standing for a file of `size` bytes. */
export function icloudStub(name: string, size: number): Buffer {
  const integer = Buffer.alloc(9, 0x13);
  integer.writeBigInt64BE(BigInt(size), 1);
  return binaryPlist([
    Buffer.from([0xd3, 1, 2, 3, 4, 5, 6]),
    ...['NSURLNameKey', 'NSURLFileSizeKey', 'NSURLFileResourceTypeKey', name].map(text),
    integer,
    text('NSURLFileResourceTypeRegular'),
  ]);
}
