/** One end of a line to another thread or process. Messages are structured clones. */
export interface Channel<Sent, Received> {
  send(message: Sent): void;
  onMessage(listener: (message: Received) => void): void;
}

/** The end that started the other. */
export interface Child<Sent, Received> extends Channel<Sent, Received> {
  onExit(listener: (error?: Error) => void): void;
  /** Never waits: a process that is stuck on a dead mount can outlive SIGKILL. */
  kill(): void;
}
