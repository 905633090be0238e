import { useEffect, useState } from 'react';
import type { Failure } from '../../../shared/failure.ts';
import type { JobEvent } from '../../../shared/model/job.ts';
import { call, onNotice } from '../../engine/bridge.ts';
import { Follower } from '../../engine/follower.ts';

/** A job's events, oldest first. Each refresh reads only what came after the last. */
export function useEvents(operationId: string): { events?: JobEvent[]; failure?: Failure } {
  const [state, setState] = useState<{ events?: JobEvent[]; failure?: Failure }>({});
  useEffect(() => {
    const follower = new Follower();
    let events: JobEvent[] = [];
    let after: string | undefined;
    async function readOn() {
      const page = await call('events.read', { operationId, after });
      const reset = page.events.some(({ type }) => type === 'stream.reset_required');
      events = reset ? [] : events.concat(page.events);
      after = reset ? undefined : page.cursor;
      if (reset || page.more) follower.refresh();
    }
    follower.ask(readOn, (reply) => setState({ events, failure: 'failure' in reply ? reply.failure : undefined }));
    const stopListening = onNotice('jobs', () => follower.refresh());
    return () => {
      follower.stop();
      stopListening();
    };
  }, [operationId]);
  return state;
}
