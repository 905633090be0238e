import '../explorer/explorer.css';
import './search.css';
import { Search, X } from 'lucide-react';
import { useEffect, useRef } from 'react';
import { LONGEST_SEARCH } from '../../../shared/contract/search.ts';
import { t } from '../../../shared/messages/index.ts';
import { splitPath } from '../../engine/paths.ts';
import { IconButton } from '../../parts/button.tsx';
import { ViewHeader } from '../../parts/view.tsx';
import type { TableHandle } from '../../parts/virtual-table.tsx';
import { ImportBanner } from '../../roots/import-banner.tsx';
import { NothingScanned } from '../../roots/nothing-scanned.tsx';
import { rootOf, useRoots } from '../../roots/roots-store.ts';
import { RootsCoverageBanner } from '../coverage/coverage-banner.tsx';
import { DetailsButton } from '../explorer/details.tsx';
import { MeasureChoice } from '../explorer/toolbar.tsx';
import { FilterBar } from './filter-bar.tsx';
import { Results } from './results.tsx';
import { useSearch } from './search-store.ts';

export function SearchView() {
  const { roots, imports } = useRoots();
  const wanted = useSearch((state) => state.path);
  const table = useRef<TableHandle>(null);
  const imported = wanted === undefined ? undefined : rootOf(imports, wanted);
  const root = wanted === undefined ? undefined : rootOf(roots, wanted);
  // The folder may have lost its approval since it was chosen.
  const path = imported || root ? wanted : undefined;
  const name = path === imported?.path ? imported?.name : path && splitPath(path).name;
  const volume = useSearch((state) => state.volume);
  const scope = name ? t('window.search.scope', { name }) : volume && t('window.search.oneDrive');
  return (
    <>
      <ViewHeader title={t('window.search.title')} lead={<Field scope={scope} toList={() => table.current?.focus()} />}>
        <MeasureChoice />
        <DetailsButton />
      </ViewHeader>
      {imported ? <ImportBanner imported={imported} /> : <RootsCoverageBanner root={root} />}
      <FilterBar />
      {imported || roots.some(({ totals }) => totals) ? <Results path={path} table={table} /> : <NothingScanned />}
    </>
  );
}

function Field({ scope, toList }: { scope: string | undefined; toList(): void }) {
  const text = useSearch((state) => state.text);
  const input = useRef<HTMLInputElement>(null);
  useEffect(() => {
    input.current?.focus();
    input.current?.select();
  }, []);
  return (
    <search className="search-field row">
      <Search className="soft" />
      <input
        ref={input}
        type="search"
        aria-label={t('window.search.field')}
        placeholder={t('window.search.placeholder')}
        maxLength={LONGEST_SEARCH}
        spellCheck={false}
        value={text}
        onChange={({ target }) => useSearch.setState({ text: target.value })}
        onKeyDown={({ key, nativeEvent }) => key === 'ArrowDown' && !nativeEvent.isComposing && toList()}
      />
      {scope !== undefined && (
        <span className="scope row">
          <span className="clip" title={scope}>
            {scope}
          </span>
          <IconButton
            icon={X}
            label={t('window.search.everywhere')}
            onClick={() => useSearch.setState({ path: undefined, volume: undefined })}
          />
        </span>
      )}
    </search>
  );
}
