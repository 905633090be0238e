import { MessageChannelMain, type MessagePortMain, type UtilityProcess, utilityProcess } from 'electron';
import { entryPoint } from '../../platform/entry-point.ts';
import { errorCode } from '../../platform/system-error.ts';
import type { FromUtility, ToUtility } from './messages.ts';

/** A utility process, with the walkers that it has asked for: only the main process can start those. */
export class Utility {
  /** Settles when it has exited or was killed. A process that is stuck on a dead mount may never exit. */
  readonly ended: Promise<void>;
  readonly #process: UtilityProcess;
  readonly #end: () => void;
  readonly #walkers = new Map<number, Utility>();

  constructor(role: 'engine' | 'job' | 'walker', onMessage?: (message: FromUtility) => void) {
    const { promise, resolve } = Promise.withResolvers<void>();
    this.ended = promise;
    this.#end = resolve;
    this.#process = utilityProcess.fork(entryPoint(`desktop-${role}`), [], { serviceName: `Stowage ${role}` });
    this.#process.on('exit', () => this.#release());
    // Without a listener, a fatal error in the child would be thrown here. `exit` follows it.
    this.#process.on('error', (type, location) => console.error(role, type, location));
    this.#process.on('message', (message: FromUtility) => {
      if (message.type === 'done') this.kill();
      else if (message.type === 'start-walker') this.#startWalker(message.id);
      else if (message.type === 'kill-walker') this.#walkers.get(message.id)?.kill();
      else onMessage?.(message);
    });
  }

  send(message: ToUtility, ports: MessagePortMain[] = []): void {
    this.#process.postMessage(message, ports);
  }

  kill(): void {
    const { pid } = this.#process;
    try {
      if (pid === undefined) this.#process.once('spawn', () => this.kill());
      // Electron's own `kill` sends SIGTERM, which a process can put off.
      else process.kill(pid, 'SIGKILL');
    } catch (error) {
      if (errorCode(error) !== 'ESRCH') console.error(error);
    }
    this.#release();
  }

  #release(): void {
    for (const walker of this.#walkers.values()) walker.kill();
    this.#end();
  }

  #startWalker(id: number): void {
    const walker = new Utility('walker');
    const { port1, port2 } = new MessageChannelMain();
    this.#walkers.set(id, walker);
    walker.send({ type: 'walker-port', id }, [port1]);
    this.send({ type: 'walker-port', id }, [port2]);
    void walker.ended.then(() => {
      this.#walkers.delete(id);
      this.send({ type: 'walker-exit', id });
    });
  }
}
