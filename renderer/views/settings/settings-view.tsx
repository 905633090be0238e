import './settings.css';
import { formatCount, formatSize } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import { settingsSchema } from '../../../shared/model/settings.ts';
import { act } from '../../engine/act.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Answer } from '../../parts/states.tsx';
import { Badge, Banner } from '../../parts/tone.tsx';
import { Card, Facts, Sheet, ViewHeader } from '../../parts/view.tsx';
import { ProtectedPaths } from '../findings/protected-paths.tsx';
import { Exclusions } from './exclusions.tsx';

export function SettingsView() {
  const settings = useQuery('settings.get', {});
  return (
    <>
      <ViewHeader title={t('window.settings.title')} />
      <Answer to={settings}>
        {({ theme, scanPackages }) => (
          <Sheet>
            <Card
              title={t('window.settings.theme')}
              actions={
                <div className="segments" role="radiogroup" aria-label={t('window.settings.theme')}>
                  {settingsSchema.shape.theme.options.map((option) => (
                    <label key={option}>
                      <input
                        type="radio"
                        name="theme"
                        checked={option === theme}
                        onChange={() => act('settings.set', { theme: option })}
                      />
                      {t(`window.settings.themes.${option}`)}
                    </label>
                  ))}
                </div>
              }
            />
            <Exclusions />
            <ProtectedPaths />
            <Card
              title={t('window.settings.packages')}
              text={t('window.settings.packagesText')}
              actions={
                <label className="row">
                  <input
                    type="checkbox"
                    checked={scanPackages}
                    onChange={() => act('settings.set', { scanPackages: !scanPackages })}
                  />
                  {t('window.settings.scanPackages')}
                </label>
              }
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
