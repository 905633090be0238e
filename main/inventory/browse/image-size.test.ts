import { expect, test } from 'vitest';
import { imageSize } from './image-size.ts';

const bytes = (text) => Buffer.from(text, 'latin1');

// Each is the start of an image of 300 by 2 pixels.
const HEADERS = {
  PNG: '\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\x01\x2c\0\0\0\x02',
  GIF: 'GIF89a\x2c\x01\x02\0',
  'progressive JPEG': '\xff\xd8\xff\xe1\0\x04\xff\xc0\xff\xc4\0\x02\xff\xff\xc2\0\x11\x08\0\x02\x01\x2c',
  'lossy WebP': 'RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9d\x01\x2a\x2c\x01\x02\0',
  'lossless WebP': 'RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x2b\x41\0\0',
  'extended WebP': 'RIFF\0\0\0\0WEBPVP8X\x0a\0\0\0\0\0\0\0\x2b\x01\0\x01\0\0',
};

test.each(Object.entries(HEADERS))('the size is read from a %s header, unless it is cut short', (_, header) => {
  expect(imageSize(bytes(header))).toEqual([300, 2]);
  expect(imageSize(bytes(header.slice(0, -1)))).toBeNull();
});
