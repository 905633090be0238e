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
  archive: { icon: FileArchive, types: /zip|[-/.](tar|rar|xz|zstd|7z|bz)\b|compressed|archive|-image|disk|package/ },
  program: { icon: FileCog, types: /executable|sharedlib|msdos|msdownload|wasm|java-vm|x-object|python-code/ },
  code: { icon: FileCode, types: /^text\/|script|json|xml|yaml|toml|sql$|x-sh$|php|node$/ },
  other: { icon: File, types: /^/ },
} satisfies Record<string, { icon: LucideIcon; types: RegExp }>;

export type ContentKind = keyof typeof CONTENT_KINDS;
export const KIND_NAMES = Object.keys(CONTENT_KINDS) as ContentKind[];

export const contentKind = (contentType: string | null | undefined): ContentKind =>
  KIND_NAMES.find((kind) => CONTENT_KINDS[kind].types.test(contentType ?? '')) ?? 'other';

export const kindColor = (kind: ContentKind): string => `var(--kind-${kind})`;
