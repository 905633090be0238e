import { useEffect, useEffectEvent } from 'react';
import type { Query } from './use-query.ts';

/** Asks again after each answer that is only a part of the whole. */
export function useUntilDone({ data, retry }: Query<{ progress: number }>): void {
  const askAgain = useEffectEvent(retry);
  useEffect(() => {
    if (data && data.progress < 1) askAgain();
  }, [data]);
}
