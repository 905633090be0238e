import './palette.css';
import { Command as Cmdk, defaultFilter } from 'cmdk';
import { Check, Folder, Search } from 'lucide-react';
import { useLayoutEffect, useRef, useState } from 'react';
import { flushSync } from 'react-dom';
import { LONGEST_SEARCH } from '../../shared/contract/search.ts';
import { t } from '../../shared/messages/index.ts';
import { visibleName } from '../../shared/names.ts';
import { useRoots } from '../roots/roots-store.ts';
import { openFolder } from '../shell/navigation.ts';
import { openSearch } from '../views/search/search-store.ts';
import { type Command, commands, usePalette } from './commands.ts';
import { showKeys } from './keys.ts';

type Row = Pick<Command, 'id' | 'menu' | 'label' | 'icon' | 'keys' | 'checked' | 'run'>;

const ORDER = ['selection', 'go', 'file', 'view'] as const;
/** Below this, the letters are only scattered through the name. */
const LEAST_SCORE = 0.05;

const close = () => usePalette.setState({ open: false });

export const Palette = () => (usePalette(({ open }) => open) ? <OpenPalette /> : null);

function everyRow(): Row[] {
  const { roots, imports } = useRoots.getState();
  const places = [...roots, ...imports].map(
    ({ path, name }, index): Row => ({
      id: `place.${index}`,
      menu: 'go',
      label: visibleName(name),
      icon: Folder,
      run: () => openFolder(path),
    }),
  );
  return [...commands().filter(({ id, enabled }) => enabled && id !== 'palette'), ...places];
}

/** The best match first, and last the way to look for the text among the files. */
function matches(rows: Row[], text: string): Row[] {
  const scored = rows.map((row) => ({ row, score: defaultFilter(row.label, text, [row.id]) }));
  const found = scored.filter(({ score }) => score >= LEAST_SCORE).sort((a, b) => b.score - a.score);
  const label = t('window.commands.searchFor', { text });
  return [
    ...found.map(({ row }) => row),
    { id: 'find', menu: 'go', label, icon: Search, run: () => openSearch({ text }) },
  ];
}

function OpenPalette() {
  const dialog = useRef<HTMLDialogElement>(null);
  const rows = everyRow();
  const [typed, setTyped] = useState('');
  const [chosen, choose] = useState('');
  const text = typed.trim();
  function type(next: string): void {
    setTyped(next);
    choose(matches(rows, next.trim())[0]?.id ?? '');
  }
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector('input')?.focus();
    return () => element?.close();
  }, []);
  const groups = ORDER.map((menu) => ({ menu, members: rows.filter((row) => row.menu === menu) }));
  return (
    <dialog ref={dialog} className="palette" aria-label={t('window.commands.title')} closedby="any" onCancel={close}>
      <Cmdk
        label={t('window.commands.field')}
        value={chosen}
        onValueChange={choose}
        shouldFilter={false}
        vimBindings={false}
        loop
      >
        <div className="row">
          <Search className="soft" />
          <Cmdk.Input
            className="grow"
            placeholder={t('window.commands.field')}
            maxLength={LONGEST_SEARCH}
            value={typed}
            onValueChange={type}
          />
        </div>
        <Cmdk.List label={t('window.commands.title')}>
          {text
            ? matches(rows, text).map(item)
            : groups.map(
                ({ menu, members }) =>
                  members.length > 0 && (
                    <Cmdk.Group key={menu} heading={t(`window.commands.menu.${menu}`)}>
                      {members.map(item)}
                    </Cmdk.Group>
                  ),
              )}
        </Cmdk.List>
      </Cmdk>
    </dialog>
  );
}

function item({ id, label, icon: Icon, keys, checked, run }: Row) {
  function choose(): void {
    // Closing gives the focus back, which has to happen before the command moves it.
    flushSync(close);
    run();
  }
  return (
    <Cmdk.Item key={id} value={id} className="row" onSelect={choose}>
      <Icon />
      <bdi className="grow clip">{label}</bdi>
      {checked && <Check />}
      {keys && <kbd>{showKeys(keys)}</kbd>}
    </Cmdk.Item>
  );
}
