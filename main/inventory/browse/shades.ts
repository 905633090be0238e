import { AGE_LIMITS_MS, type Colouring, SHADES, type Shade } from '../../../shared/model/map.ts';
import type { Folder } from '../../catalog/folders.ts';
import type { ListingReader } from '../../catalog/listing/codec.ts';
import { childPath } from '../../platform/paths.ts';
import { cloudState } from '../cloud-state.ts';
import { growthOfChildren } from '../growth.ts';
import { growthOfMember, newestOf } from './describe-item.ts';
import { kindOfEntry } from './entry-kind.ts';
import type { Lens } from './lens.ts';
import type { View } from './view.ts';

type Shader = (entry: ListingReader, folder: Folder | undefined) => Shade;

/** For each colouring, the way to shade the members of one folder. */
export const SHADERS: Record<Colouring, (view: View, lens: Lens, parent: Folder, path: string) => Shader> = {
  kind: (view, lens) => (entry, folder) =>
    folder && !view.isClosed(folder.name) ? (lens.sums?.kindOf(folder.id) ?? 'unknown') : kindOfEntry(entry),

  age() {
    const now = Date.now();
    return (entry, folder) => {
      const age = now - newestOf(entry, folder) / 1000;
      return SHADES.age[AGE_LIMITS_MS.findIndex((limit) => age < limit)] ?? 'unknown';
    };
  },

  growth(view, _, parent) {
    const { baseline, points } = view;
    if (!baseline) return () => 'unknown';
    const growth = growthOfChildren(view.store, parent, baseline.scan);
    return (entry, folder) => {
      if (entry.firstSeen > baseline.scan) return 'new';
      const bytes = growthOfMember(view, { entry, folder }, growth.size ? growth.get(entry.name) : undefined);
      if (bytes) return bytes > 0 ? 'grew' : 'shrank';
      return points.length > 1 ? 'same' : 'unknown';
    };
  },

  cloud(_, lens, _parent, path) {
    const zone = lens.zoneAt(path);
    return (entry, folder) => {
      if (!folder) return cloudState(entry, zone || entry.cloud ? entry.name : '', entry.error, zone);
      if (folder.cloud > folder.logical / 2 && !zone?.mounted) return 'CLOUD_ONLY';
      return cloudState(entry, folder.name, entry.error, lens.zoneAt(childPath(path, folder.name)));
    };
  },
};
