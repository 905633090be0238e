import {
  File,
  FileArchive,
  FileCode,
  FileCog,
  FileImage,
  FileMusic,
  FileText,
  FileVideoCamera,
  type LucideIcon,
} from 'lucide-react';

/** The families of content that get a colour. The first whose pattern fits a content type has it. */
export const CONTENT_KINDS = {
  video: { icon: FileVideoCamera, types: /^video\// },
  image: { icon: FileImage, types: /^image\// },
  audio: { icon: FileMusic, types: /^audio\// },
  document: {
    icon: FileText,
    types: /pdf|epub|rtf|msword|ms-excel|ms-powerpoint|(office|open)document|^message\/|^text\/(plain|markdown|csv)/,
  },
  archive: { icon: FileArchive, types: /zip|[-/.](tar|rar|xz|zstd|7z|bz)\b|compressed|archive/ },
  program: { icon: FileCog, types: /msdos|msdownload|wasm|java-vm/ },
  code: { icon: FileCode, types: /^text\/|script|json|xml|yaml|toml|sql$|x-sh$|php|node$/ },
  other: { icon: File, types: /^/ },
} satisfies Record<string, { icon: LucideIcon; types: RegExp }>;

export type ContentKind = keyof typeof CONTENT_KINDS;
export const KIND_NAMES = Object.keys(CONTENT_KINDS) as ContentKind[];

/** Common on a disk, but with no content type of their own, or with another format's. */
const BY_ENDING: [RegExp, ContentKind][] = [
  [/\.(iso|img|dmg|qcow2|vhdx?|vmdk|vdi|deb|rpm|pkg|whl|conda|tgz|zst|pack)$/i, 'archive'],
  [/\.(so(\.\d+)*|dll|dylib|exe|msi|appimage|node|o|a|lib|rlib|rmeta|pyc)$/i, 'program'],
  [/\.(rs|go|py|rb|swift|kt|cs|tsx|hpp|vue|svelte|ipynb)$/i, 'code'],
  [/\.(cr[23]|nef|arw|dng|raf)$/i, 'image'],
];

export function contentKind(item: { name: string; type: string; contentType?: string | null }): ContentKind {
  if (item.type !== 'file') return 'other';
  const byEnding = BY_ENDING.find(([ending]) => ending.test(item.name))?.[1];
  return byEnding ?? KIND_NAMES.find((kind) => CONTENT_KINDS[kind].types.test(item.contentType ?? '')) ?? 'other';
}

export const kindColor = (kind: ContentKind): string => `var(--kind-${kind})`;
