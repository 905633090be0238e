import './sidebar.css';
import { t } from '../../shared/messages/index.ts';
import { RootList } from '../roots/root-list.tsx';
import { showView } from './navigation.ts';
import { VIEWS, type View, type ViewId } from './views.ts';

export function Sidebar({ current }: { current: ViewId }) {
  const links = (wanted: View['section']) =>
    (Object.entries(VIEWS) as [ViewId, View][])
      .filter(([, { section }]) => section === wanted)
      .map(([id, { icon: Icon, Badge }]) => (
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
      {links('top')}
      <h2>{t('window.roots.heading')}</h2>
      <div className="sidebar-roots">
        <RootList browsing={current === 'explorer'} />
        {links('roots')}
      </div>
      {links('bottom')}
    </nav>
  );
}
