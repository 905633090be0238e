import type { MessagePortMain } from 'electron';
import type { Child } from '../../platform/channel.ts';
import type { FromUtility, ToUtility } from './messages.ts';

// A utility process's side of the line to Electron's main process.

export const tellParent = (message: FromUtility): void => process.parentPort.postMessage(message);

/** Returns the way to stop listening. */
export function onParent<Type extends ToUtility['type']>(
  type: Type,
  listener: (message: Extract<ToUtility, { type: Type }>, ports: MessagePortMain[]) => void,
): () => void {
  const receive = ({ data, ports }: Electron.MessageEvent) => data.type === type && listener(data, ports);
  process.parentPort.on('message', receive);
  return () => process.parentPort.off('message', receive);
}

// Each job and walker listens until it ends, and there can be many at once.
process.parentPort.setMaxListeners(0);

export function listenTo(port: MessagePortMain, listener: (message: never) => void): void {
  port.on('message', ({ data }) => listener(data as never));
  port.start();
}

let nextWalkerId = 0;

/** The walker's traffic goes over a port of its own, and so never through the main process. */
export function startWalker(): Child<unknown, unknown> {
  const id = nextWalkerId++;
  const port = Promise.withResolvers<MessagePortMain>();
  const exit = Promise.withResolvers<void>();
  const listening = [
    onParent('walker-port', (message, [end]) => message.id === id && end && port.resolve(end)),
    onParent('walker-exit', (message) => message.id === id && exit.resolve()),
  ];
  void exit.promise.then(() => {
    for (const stop of listening) stop();
  });
  tellParent({ type: 'start-walker', id });
  return {
    send: (message) => void port.promise.then((end) => end.postMessage(message)),
    onMessage: (listener) => void port.promise.then((end) => listenTo(end, listener)),
    onExit: (listener) => void exit.promise.then(() => listener()),
    kill: () => tellParent({ type: 'kill-walker', id }),
  };
}
