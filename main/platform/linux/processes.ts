import { readdirSync, readFileSync, readlinkSync } from 'node:fs';
import { observed, type ProbeOutcome, unavailable } from '../../../shared/model/evidence.ts';
import { decodeName } from '../../../shared/names.ts';
import { pacer } from '../pace.ts';
import { withoutArguments } from '../process-name.ts';
import type { ProcessSnapshot, RunningProcess } from '../processes.ts';
import { errorCode, errorKind, orNull } from '../system-error.ts';

const KERNEL_THREAD = 0x200000;
/** The name can hold anything, brackets too. The parent and the flags are the 2nd and 7th fields after it. */
const STAT = /^\d+ \((.*)\) \S+ (\d+)(?: \S+){4} (\d+) /s;
const MAPPING = /^\S+ ..(.). \S+ \S+ \d+ +(\/.*)$/gm;

/** Reading these links touches no filesystem but `proc`, so a dead mount cannot hang it. */
export async function readProc(signal: AbortSignal): Promise<ProbeOutcome<ProcessSnapshot>> {
  const pids = (orNull(() => readdirSync('/proc')) ?? []).filter((name) => /^\d+$/.test(name));
  if (pids.length === 0) return unavailable('unsupported');
  const snapshot: ProcessSnapshot = { processes: [], hidden: 0 };
  const pace = pacer(signal);
  for (const pid of pids) {
    await pace();
    const running: RunningProcess = { pid: Number(pid), parent: 0, name: '', uses: [] };
    try {
      const [, name = '', parent, flags] = STAT.exec(decodeName(readFileSync(`/proc/${pid}/stat`))) ?? [];
      if (Number(flags) & KERNEL_THREAD) continue;
      Object.assign(running, { name, parent: Number(parent) });
      running.uses = usesOf(`/proc/${pid}`);
    } catch (error) {
      const code = errorCode(error);
      if (code === undefined) throw error;
      if (code === 'ESRCH' || errorKind(code) === 'path-race') continue;
      snapshot.hidden++;
    }
    snapshot.processes.push({ ...running, name: withoutArguments(running.name, running.uses) });
  }
  return observed(snapshot);
}

function usesOf(folder: string): RunningProcess['uses'] {
  const target = (link: string) => decodeName(readlinkSync(`${folder}/${link}`, 'buffer'));
  const uses: RunningProcess['uses'] = [
    { how: 'working-folder', path: target('cwd') },
    { how: 'running', path: target('exe') },
  ];
  for (const descriptor of readdirSync(`${folder}/fd`)) {
    const path = orNull(() => target(`fd/${descriptor}`));
    if (path?.startsWith('/')) uses.push({ how: 'open', path });
  }
  // A library or a database stays mapped after its descriptor is closed.
  const mapped = new Map<string, boolean>();
  for (const [, execute, path = ''] of decodeName(readFileSync(`${folder}/maps`)).matchAll(MAPPING)) {
    mapped.set(path, mapped.get(path) || execute === 'x');
  }
  for (const [path, runs] of mapped)
    uses.push({ how: runs ? 'running' : 'open', path: path.replaceAll('\\012', '\n') });
  return uses;
}
