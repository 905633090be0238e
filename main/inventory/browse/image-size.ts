type Size = [width: number, height: number];

const startsWith = (content: Buffer, signature: string, at = 0) =>
  content.toString('latin1', at, at + signature.length) === signature;

/** Markers from C0 to CF start a frame, but for those of tables and the one that is reserved. */
const isFrame = (marker: number) => marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker);

function jpegSize(content: Buffer): Size | null {
  for (let at = 2; content[at] === 0xff; ) {
    const marker = content.readUInt8(at + 1);
    if (isFrame(marker)) return [content.readUInt16BE(at + 7), content.readUInt16BE(at + 5)];
    at += marker === 0xff ? 1 : 2 + content.readUInt16BE(at + 2);
  }
  return null;
}

function webpSize(content: Buffer): Size {
  if (startsWith(content, 'VP8X', 12)) return [content.readUIntLE(24, 3) + 1, content.readUIntLE(27, 3) + 1];
  if (startsWith(content, 'VP8 ', 12)) return [content.readUInt16LE(26) & 0x3fff, content.readUInt16LE(28) & 0x3fff];
  const bits = content.readUInt32LE(21);
  return [(bits & 0x3fff) + 1, ((bits >> 14) & 0x3fff) + 1];
}

/** From the header of a PNG, JPEG, GIF or WebP image, since a small file can decode to gigabytes. */
export function imageSize(content: Buffer): Size | null {
  try {
    if (startsWith(content, '\x89PNG\r\n\x1a\n')) return [content.readUInt32BE(16), content.readUInt32BE(20)];
    if (startsWith(content, 'GIF8')) return [content.readUInt16LE(6), content.readUInt16LE(8)];
    if (startsWith(content, 'RIFF') && startsWith(content, 'WEBP', 8)) return webpSize(content);
    return startsWith(content, '\xff\xd8') ? jpegSize(content) : null;
  } catch {
    // The header is cut short.
    return null;
  }
}
