/** The families of content that get a colour. The first whose pattern fits a content type has it. */
const BY_TYPE = {
  video: /^video\//,
  image: /^image\//,
  audio: /^audio\//,
  document: /pdf|epub|rtf|msword|ms-excel|ms-powerpoint|(office|open)document|^message\/|^text\/(plain|markdown|csv)/,
  archive: /zip|[-/.](tar|rar|xz|zstd|7z|bz)\b|compressed|archive/,
  program: /msdos|msdownload|wasm|java-vm/,
  code: /^text\/|script|json|xml|yaml|toml|sql$|x-sh$|php|node$/,
  other: /^/,
};

export type ContentKind = keyof typeof BY_TYPE;
export const KIND_NAMES = Object.keys(BY_TYPE) as ContentKind[];

/** Common on a disk, but with no content type of their own, or with another format's. */
const BY_ENDING: [RegExp, ContentKind][] = [
  [/\.(iso|img|dmg|qcow2|vhdx?|vmdk|vdi|deb|rpm|pkg|whl|conda|tgz|zst|pack)$/i, 'archive'],
  [/\.(so(\.\d+)*|dll|dylib|exe|msi|appimage|node|o|a|lib|rlib|rmeta|pyc)$/i, 'program'],
  [/\.(rs|go|py|rb|swift|kt|cs|tsx|hpp|vue|svelte|ipynb)$/i, 'code'],
  [/\.(cr[23]|nef|arw|dng|raf)$/i, 'image'],
];

const PACKAGES: [RegExp, ContentKind][] = [
  [/\.(fcpbundle|imovielibrary|tvlibrary)$/i, 'video'],
  [/\.photoslibrary$/i, 'image'],
  [/\.(band|logicx|musiclibrary)$/i, 'audio'],
  [/\.rtfd$/i, 'document'],
  [/\.(pvm|sparsebundle|utm|vmwarevm|xcarchive)$/i, 'archive'],
  [/\.(xcodeproj|xcworkspace)$/i, 'code'],
];

interface Named {
  name: string;
  type: string;
  contentType?: string | null;
  package?: boolean;
}

export function contentKind(item: Named): ContentKind {
  const byEnding = (endings: typeof BY_ENDING) => endings.find(([ending]) => ending.test(item.name))?.[1];
  if (item.package) return byEnding(PACKAGES) ?? 'program';
  if (item.type !== 'file') return 'other';
  return byEnding(BY_ENDING) ?? KIND_NAMES.find((kind) => BY_TYPE[kind].test(item.contentType ?? '')) ?? 'other';
}

export const kindColor = (kind: ContentKind): string => `var(--kind-${kind})`;
