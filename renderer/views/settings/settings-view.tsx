import './settings.css';
import { formatCount, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Answer } from '../../parts/states.tsx';
import { Badge, Banner } from '../../parts/tone.tsx';
import { Card, Facts, Sheet, ViewHeader } from '../../parts/view.tsx';
import { ProtectedPaths } from '../findings/protected-paths.tsx';
import { DisplayCard, Switch } from './choices.tsx';
import { Exclusions } from './exclusions.tsx';
import { PlacesCard } from './places-card.tsx';

export function SettingsView() {
  const query = useQuery('settings.get', {});
  return (
    <>
      <ViewHeader title={t('window.settings.title')} />
      <Answer to={query}>
        {(settings) => (
          <Sheet>
            <DisplayCard settings={settings} />
            <PlacesCard settings={settings} />
            <Exclusions />
            <ProtectedPaths />
            <Card
              title={t('window.settings.packages')}
              text={t('window.settings.packagesText')}
              actions={<Switch name="scanPackages" settings={settings} />}
            />
            <CacheCard />
          </Sheet>
        )}
      </Answer>
    </>
  );
}

const CACHE_TONES = { absent: 'neutral', available: 'good', degraded: 'warning' } as const;

function CacheCard() {
  const query = useQuery('cache.status', {});
  const state = query.data?.state;
  const count = (value: number | null) => (value === null ? t('terms.unknown') : formatCount(value));
  return (
    <Card
      title={t('window.settings.cache.title')}
      text={t('window.settings.cache.text')}
      actions={state && <Badge tone={CACHE_TONES[state]}>{t(`window.settings.cache.state.${state}`)}</Badge>}
    >
      <Answer to={query}>
        {(status) => (
          <>
            {status.problems.map((problem) => (
              <Banner key={problem} tone="warning">
                {t(`window.settings.cache.problem.${problem}`)}
              </Banner>
            ))}
            {state !== 'absent' && (
              <Facts
                facts={[
                  [t('window.scan.files'), count(status.files)],
                  [t('window.scan.folders'), count(status.folders)],
                  [t('window.settings.cache.volumes'), count(status.volumes)],
                  [t('window.settings.cache.scans'), count(status.scans)],
                  [t('window.settings.cache.catalog'), formatSize(status.catalogBytes)],
                  [t('window.settings.cache.settings'), formatSize(status.stateBytes)],
                ]}
              />
            )}
          </>
        )}
      </Answer>
    </Card>
  );
}
