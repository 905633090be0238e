import { t } from '../../../shared/messages/index.ts';
import type { Job, JobState } from '../../../shared/model/job.ts';
import { Badge, type Tone } from '../../parts/tone.tsx';

const TONES: Record<JobState, Tone> = {
  queued: 'neutral',
  running: 'accent',
  cancelling: 'neutral',
  completed: 'good',
  partial: 'warning',
  failed: 'danger',
};

export function JobBadge({ job: { state, cancelled } }: { job: Job }) {
  const label = cancelled && state === 'partial' ? t('window.activity.cancelled') : t(`terms.jobState.${state}`);
  return <Badge tone={TONES[state]}>{label}</Badge>;
}
