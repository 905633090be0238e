import { ChevronRight } from 'lucide-react';
import type { FolderPage } from '../../../shared/contract/inventory.ts';
import { t } from '../../../shared/messages/index.ts';
import { splitPath } from '../../engine/paths.ts';
import { NameText } from '../../parts/text.tsx';
import { openFolder } from '../../shell/navigation.ts';

/** Besides the root. The folders between are one step, which leads to the last of them. */
const NEAREST_SHOWN = 4;

export function Breadcrumb({ trail }: { trail: FolderPage['trail'] }) {
  const folded = trail.length - NEAREST_SHOWN - 1;
  return (
    <nav className="breadcrumb grow" aria-label={t('window.explorer.breadcrumb')}>
      <ol>
        {trail.map(({ name, path }, depth) => {
          if (depth > 0 && depth < folded) return null;
          const below = trail[depth + 1];
          return (
            <li key={path}>
              {depth > 0 && <ChevronRight />}
              <button
                type="button"
                aria-current={below ? undefined : 'location'}
                onClick={() => openFolder(path, below && splitPath(below.path).name)}
              >
                <NameText name={depth === folded && depth > 1 ? `… ${name}` : name} />
              </button>
            </li>
          );
        })}
      </ol>
    </nav>
  );
}
