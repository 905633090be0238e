import { serveWalker } from '../../inventory/walk/serve-walker.ts';
import { listenTo, onParent } from './parent.ts';

onParent('walker-port', (_message, [port]) => {
  if (!port) return;
  serveWalker({ send: (message) => port.postMessage(message), onMessage: (listener) => listenTo(port, listener) });
});
