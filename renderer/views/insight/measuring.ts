import { useEffect } from 'react';
import type { VolumeOverview } from '../../../shared/model/overview.ts';
import { call, onNotice } from '../../engine/bridge.ts';
import { useJobs } from '../../jobs/jobs-store.ts';

/** Without it the overview only lacks two panels, and says so. */
const measure = () => void call('insight.measure', {}).catch(console.warn);

/** Has the breakdown summed when it is due. A scan would only outdate it again, and a cancel is not overruled. */
export function useMeasuring({ breakdownDue }: VolumeOverview): void {
  useEffect(() => {
    const isBusy = useJobs.getState().active.some(({ kind }) => kind === 'scan' || kind === 'breakdown');
    if (breakdownDue && !isBusy) measure();
  }, [breakdownDue]);
}

// So that the figures are there by the time that the person looks.
onNotice('jobs', ({ jobs }) => {
  const scans = jobs.filter(({ kind }) => kind === 'scan');
  if (scans.length > 0 && scans.every(({ endedAt }) => endedAt)) measure();
});
