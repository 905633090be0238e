import { formatBytes } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { VolumeAccount } from '../../../shared/model/coverage.ts';
import { SizeBar } from '../../parts/size-bar.tsx';
import { Card, Facts } from '../../parts/view.tsx';

/** The gap between what a volume says is used and what the scan found. */
export function VolumeCard({ volume, name }: { volume: VolumeAccount; name: string }) {
  const { usedBytes, scannedBytes, gapBytes, causes } = volume;
  return (
    <Card title={t('window.coverage.volume.title', { name })}>
      <div className="coverage-volume">
        <Facts
          facts={[
            [t('window.coverage.volume.used'), formatBytes(usedBytes)],
            [t('window.coverage.volume.scanned'), formatBytes(scannedBytes)],
            [t(`window.coverage.volume.${gapBytes < 0 ? 'over' : 'gap'}`), formatBytes(Math.abs(gapBytes))],
          ]}
        />
        <SizeBar part={scannedBytes} whole={usedBytes} />
        {gapBytes !== 0 && causes.length > 0 && (
          <div className="soft">
            {t('window.coverage.volume.causes')}
            <ul>
              {causes.map((cause) => (
                <li key={cause}>{t(`terms.gapCause.${cause}`)}</li>
              ))}
            </ul>
          </div>
        )}
      </div>
    </Card>
  );
}
