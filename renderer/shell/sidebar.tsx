import './sidebar.css';
import { Command } from 'lucide-react';
import { t } from '../../shared/messages/index.ts';
import { openPalette, PALETTE_KEYS } from '../commands/commands.ts';
import { showKeys } from '../commands/keys.ts';
import { RootList } from '../roots/root-list.tsx';
import { showView } from './navigation.ts';
import { VIEW_LIST, type View, type ViewId } from './views.ts';

export function Sidebar({ current }: { current: ViewId }) {
  const links = (wanted: View['section']) =>
    VIEW_LIST.filter(({ section }) => section === wanted).map(({ id, icon: Icon, Badge }) => (
      <button
        key={id}
        type="button"
        className="sidebar-link row"
        aria-current={id === current ? 'page' : undefined}
        onClick={() => showView(id)}
      >
        <Icon />
        <span className="grow clip">{t(`window.${id}.title`)}</span>
        {Badge && <Badge />}
      </button>
    ));
  return (
    <nav className="sidebar" aria-label={t('window.shell.sidebar')}>
      <div className="sidebar-main">
        {links('look')}
        <h2>{t('window.shell.tidy')}</h2>
        {links('tidy')}
        <h2>{t('window.roots.heading')}</h2>
        <RootList browsing={current === 'explorer'} />
        {links('roots')}
      </div>
      <div className="sidebar-foot">
        {links('foot')}
        <button type="button" className="sidebar-link row" onClick={openPalette}>
          <Command />
          <span className="grow clip">{t('window.commands.title')}</span>
          <kbd>{showKeys(PALETTE_KEYS)}</kbd>
        </button>
      </div>
    </nav>
  );
}
