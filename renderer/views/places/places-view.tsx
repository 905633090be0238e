import './places.css';
import { ChevronRight, FolderOpen } from 'lucide-react';
import icon from '../../../assets/icon.svg';
import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { Capacity, RootCandidate } from '../../../shared/model/root.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Button } from '../../parts/button.tsx';
import { SizeBar } from '../../parts/size-bar.tsx';
import { Answer } from '../../parts/states.tsx';
import { NameText, PathText } from '../../parts/text.tsx';
import { Badge } from '../../parts/tone.tsx';
import { Sheet, ViewHeader } from '../../parts/view.tsx';
import { ImportButton } from '../../roots/import-button.tsx';
import { RootIcon } from '../../roots/root-icon.tsx';
import { chooseFolder, offerFolder } from '../../roots/roots-store.ts';
import { showView } from '../../shell/navigation.ts';

const NEARLY_FULL = 0.9;

/** The first screen, until something is approved. */
export function Welcome() {
  return (
    <main className="welcome">
      <div>
        <header>
          <img src={icon} alt="" width={76} height={76} />
          <h1 className="figure">{t('window.places.welcome')}</h1>
          <p className="soft">{t('window.places.intro')}</p>
        </header>
        <Places />
        <Button look="quiet" onClick={() => showView('settings')}>
          {t('window.places.settingsFirst')}
        </Button>
      </div>
    </main>
  );
}

export function PlacesView() {
  return (
    <>
      <ViewHeader title={t('window.places.title')} />
      <Sheet>
        <p className="soft">{t('window.places.intro')}</p>
        <Places />
      </Sheet>
    </>
  );
}

function Places() {
  const places = useQuery('roots.discover', {}, ['catalog', 'drives']);
  return (
    <>
      <Answer to={places}>
        {({ roots }) => (
          <ul className="places" aria-label={t('window.places.found')}>
            {roots.map((place) => (
              <li key={place.path}>
                <Place place={place} />
              </li>
            ))}
          </ul>
        )}
      </Answer>
      <div className="places-choose row">
        <Button icon={FolderOpen} onClick={chooseFolder}>
          {t('window.places.choose')}
        </Button>
        <span className="soft">{t('window.places.orDrop')}</span>
        <ImportButton />
      </div>
    </>
  );
}

function Place({ place: { path, name, kind, provider, approved, capacity } }: { place: RootCandidate }) {
  const service = provider && t(`terms.provider.${provider}`);
  const label = service && service !== name ? service : t(`terms.rootKind.${kind}`);
  const title = name === path ? label : name;
  return (
    <button type="button" className="place" onClick={() => offerFolder(path)}>
      <RootIcon kind={kind} />
      <span>
        <span className="row">
          <NameText name={title} />
          {label !== title && <Badge>{label}</Badge>}
          {approved && <Badge tone="good">{t('window.places.approved')}</Badge>}
        </span>
        <PathText path={path} />
      </span>
      <span className="place-capacity soft digits">
        {capacity && <FullnessBar {...capacity} />}
        {capacity
          ? t('window.places.free', { free: formatBytes(capacity.freeBytes), total: formatBytes(capacity.totalBytes) })
          : t('window.places.noCapacity')}
      </span>
      <ChevronRight />
    </button>
  );
}

/** Reserved blocks count as taken, so that the bar agrees with the free space beside it. */
function FullnessBar({ totalBytes, freeBytes }: Capacity) {
  const taken = totalBytes - freeBytes;
  return (
    <SizeBar part={taken} whole={totalBytes} color={taken > NEARLY_FULL * totalBytes ? 'var(--grew)' : undefined} />
  );
}
