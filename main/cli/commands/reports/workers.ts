import { spawn } from 'node:child_process';
import { stateFolderPath } from '../../../catalog/state-folder.ts';
import { entryPoint } from '../../../platform/entry-point.ts';
import type { Session } from '../../session.ts';

/** Gives each of the session's jobs a process. It is out of the terminal's reach, and is cancelled through the queue. */
export function useWorkers(session: Session): void {
  session.host.runJob = (operationId) =>
    new Promise((resolve) => {
      const args = [entryPoint('job'), stateFolderPath(session.options.stateDir), operationId];
      spawn(process.execPath, args, { detached: true, stdio: 'ignore', windowsHide: true })
        .on('error', () => resolve())
        .on('exit', () => resolve());
    });
}
