import { Cloud, Folder, Link2, type LucideIcon, Package } from 'lucide-react';
import { CONTENT_KINDS, contentKind, kindColor } from '../../../shared/content-kind.ts';
import type { Item } from '../../../shared/model/item.ts';

/** A file's icon has its colour in the map. */
export function ItemIcon({ item }: { item: Item }) {
  const kind = contentKind(item);
  const Plain = plainIcon(item);
  if (Plain) return <Plain className="soft" fill={Plain === Folder ? 'var(--hover)' : 'none'} />;
  const Icon = CONTENT_KINDS[kind].icon;
  return <Icon color={`color-mix(in oklab, ${kindColor(kind)} 62%, var(--ink))`} />;
}

function plainIcon({ type, cloudState, package: isPackage }: Item): LucideIcon | undefined {
  if (cloudState === 'CLOUD_ONLY') return Cloud;
  if (type === 'symlink') return Link2;
  if (isPackage) return Package;
  return type === 'directory' ? Folder : undefined;
}
