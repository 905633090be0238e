import { useState } from 'react';
import { t } from '../../shared/messages/index.ts';
import { visibleName } from '../../shared/names.ts';
import { useRoots } from './roots-store.ts';

/** The root that a view is narrowed to, `undefined` for all of them, and the control that chooses it. */
export function useRootSelect() {
  const roots = useRoots((state) => state.roots);
  const [chosen, setChosen] = useState<string>();
  // Options are known by position, since the DOM would not keep a path's stray bytes.
  const index = roots.findIndex((root) => root.path === chosen);
  const select = roots.length > 1 && (
    <select
      aria-label={t('window.roots.narrow')}
      value={index}
      onChange={({ target }) => setChosen(roots[Number(target.value)]?.path)}
    >
      <option value={-1}>{t('window.roots.all')}</option>
      {roots.map((root, position) => (
        <option key={root.path} value={position}>
          {visibleName(root.name)}
        </option>
      ))}
    </select>
  );
  return [roots[index], select] as const;
}
