import type { Bridge, WindowInput, WindowName, WindowNotice, WindowResult } from '../../shared/contract/desktop.ts';
import { StowageError } from '../../shared/failure.ts';

declare global {
  interface Window {
    stowage: Bridge<File>;
  }
}

/** Rejects with a `StowageError`. */
export async function call<Name extends WindowName>(name: Name, input: WindowInput<Name>): Promise<WindowResult<Name>> {
  const reply = await window.stowage.request(name, input);
  if ('value' in reply) return reply.value;
  throw new StowageError(reply.failure.code, reply.failure.values, reply.failure.status);
}

export type Topic = WindowNotice['type'];

const listeners = new Set<(notice: WindowNotice) => void>();

/** Returns the way to stop listening. */
export function onNotice<Type extends Topic>(
  type: Type,
  listener: (notice: Extract<WindowNotice, { type: Type }>) => void,
): () => void {
  const filtered = (notice: WindowNotice) => notice.type === type && listener(notice as never);
  listeners.add(filtered);
  return () => listeners.delete(filtered);
}

/** Also for the page itself, after a change that it need not wait to be told about. */
export function announce(notice: WindowNotice): void {
  for (const listener of [...listeners]) listener(notice);
}

window.stowage.onNotice(announce);
