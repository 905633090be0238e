import type { ProbeOutcome } from '../../shared/model/evidence.ts';

export interface RunningProcess {
  pid: number;
  parent: number;
  /** Never its arguments. */
  name: string;
  uses: { how: 'open' | 'running' | 'working-folder'; path: string }[];
}

export interface ProcessSnapshot {
  processes: RunningProcess[];
  /** How many this user may not inspect. They are listed without uses where their names are known. */
  hidden: number;
  /** Windows lists no open files, and has to be asked: for each group of files, who holds any of them. */
  holdersOf?(groups: string[][]): Promise<ProbeOutcome<{ pid: number; name: string }[]>[]>;
}

export async function snapshotProcesses(signal: AbortSignal): Promise<ProbeOutcome<ProcessSnapshot>> {
  if (process.platform === 'win32') return (await import('./windows/processes.ts')).readWindowsProcesses(signal);
  if (process.platform === 'darwin') return (await import('./macos/processes.ts')).askLsof(signal);
  return (await import('./linux/processes.ts')).readProc(signal);
}
