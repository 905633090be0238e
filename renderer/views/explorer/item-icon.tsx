import {
  Cloud,
  File,
  FileArchive,
  FileCode,
  FileCog,
  FileImage,
  FileMusic,
  FileText,
  FileVideoCamera,
  Folder,
  Link2,
  type LucideIcon,
  Package,
} from 'lucide-react';
import { type ContentKind, contentKind, kindColor } from '../../../shared/content-kind.ts';
import type { Item } from '../../../shared/model/item.ts';

export const KIND_ICONS: Record<ContentKind, LucideIcon> = {
  video: FileVideoCamera,
  image: FileImage,
  audio: FileMusic,
  document: FileText,
  archive: FileArchive,
  program: FileCog,
  code: FileCode,
  other: File,
};

/** A file's icon has its colour in the map. */
export function ItemIcon({ item }: { item: Item }) {
  const kind = contentKind(item);
  const Plain = plainIcon(item);
  if (Plain) return <Plain className="soft" fill={Plain === Folder ? 'var(--hover)' : 'none'} />;
  const Icon = KIND_ICONS[kind];
  return <Icon color={`color-mix(in oklab, ${kindColor(kind)} 62%, var(--ink))`} />;
}

function plainIcon({ type, cloudState, package: isPackage }: Item): LucideIcon | undefined {
  if (cloudState === 'CLOUD_ONLY') return Cloud;
  if (type === 'symlink') return Link2;
  if (isPackage) return Package;
  return type === 'directory' ? Folder : undefined;
}
