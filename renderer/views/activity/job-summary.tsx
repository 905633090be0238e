import { t } from '../../../shared/messages/index.ts';
import type { Job, JobState } from '../../../shared/model/job.ts';
import type { ScanProgress } from '../../../shared/model/scan.ts';
import { Badge, type Tone } from '../../parts/tone.tsx';

const TONES: Record<JobState, Tone> = {
  queued: 'neutral',
  running: 'accent',
  cancelling: 'neutral',
  completed: 'good',
  partial: 'warning',
  failed: 'danger',
};

export const jobTitle = ({ request }: Job): string => t(`window.activity.mode.${request.mode}`);

export function JobBadge({ job: { state, cancelled } }: { job: Job }) {
  const label = cancelled && state === 'partial' ? t('window.activity.cancelled') : t(`terms.jobState.${state}`);
  return <Badge tone={TONES[state]}>{label}</Badge>;
}

/** The final figures, or the last that the job reported. */
export function jobFigures({ result, progress }: Job): Omit<ScanProgress, 'root'> | null {
  return result ? { ...result.totals, errors: result.coverage.errorCount, elapsedMs: result.elapsedMs } : progress;
}
