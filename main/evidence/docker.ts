// Docker's resources are named by its own ids, and their use comes from its own answers.
import { createHash } from 'node:crypto';
import { join } from 'node:path';
import * as z from 'zod/mini';
import {
  type Evidence,
  observed,
  type ProbeOutcome,
  type ProcessUse,
  type Unavailable,
  unavailable,
} from '../../shared/model/evidence.ts';
import type { Described, DetectorReport } from '../../shared/model/findings.ts';
import { findTool, runTool } from '../platform/run-tool.ts';
import { blank } from './describe.ts';
import type { Machine } from './machine.ts';
import { commandWith } from './rules/rule.ts';

const DEADLINE_MS = 30_000;
const LOCAL_ENGINE = /^(unix:\/\/|npipe:\/\/\/\/\.\/)/;
const STOPPED = /cannot connect to|failed to connect to|is the docker daemon running|error during connect/i;
const UNITS = ['B', 'kB', 'MB', 'GB', 'TB', 'PB'];

const text = z.string();
const listOf = <Shape extends z.core.$ZodShape>(shape: Shape) => z.nullable(z.array(z.object(shape)));
const usageSchema = z.object({
  Images: listOf({ ID: text, Repository: text, Tag: text, Containers: text, Size: text, UniqueSize: text }),
  Containers: listOf({ ID: text, Names: text, State: text, Size: text }),
  Volumes: listOf({ Name: text, Links: text, Size: text }),
  BuildCache: listOf({ InUse: text, Shared: text, Size: text }),
});
const settingsSchema = z.object({ currentContext: z.optional(text) });
const contextSchema = z.object({ Endpoints: z.object({ docker: z.object({ Host: text }) }) });

function parseJson<Schema extends z.ZodMiniType>(schema: Schema, json: string): z.output<Schema> | undefined {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return undefined;
  }
}

/** From the settings, since the client would connect to find out. `undefined` if a context cannot be read. */
function endpointOf(machine: Machine): string | undefined {
  const { DOCKER_HOST, DOCKER_CONTEXT } = process.env;
  if (DOCKER_HOST) return DOCKER_HOST;
  const [folder = ''] = machine.toolHome('DOCKER_CONFIG', '.docker');
  const context =
    DOCKER_CONTEXT || parseJson(settingsSchema, machine.hint(join(folder, 'config.json')))?.currentContext;
  if (!context || context === 'default')
    return process.platform === 'win32' ? 'npipe:////./pipe/docker_engine' : 'unix:///var/run/docker.sock';
  const meta = join(folder, 'contexts/meta', createHash('sha256').update(context).digest('hex'), 'meta.json');
  return parseJson(contextSchema, machine.hint(meta))?.Endpoints.docker.Host;
}

/** `NaN` for Docker's "N/A". */
function bytesOf(size: string): number {
  const [, figure, unit = ''] = /^([\d.]+) ?([kMGTP]?B)/.exec(size) ?? [];
  return Math.round(Number(figure) * 1000 ** UNITS.indexOf(unit));
}

const usedBy = (process: string): ProcessUse => ({ process, pid: null, how: 'container' });

function containers(count: string): ProbeOutcome<ProcessUse[]> {
  if (!/^\d+$/.test(count)) return unavailable('unsupported', { tool: 'Docker' });
  return observed(count === '0' ? [] : [usedBy('Docker')]);
}

function resource(
  kind: string,
  id: string,
  label: string | null,
  bytes: { all: number; own: number },
  facts: Partial<Evidence>,
): Described {
  const item = blank({ type: 'tool', tool: 'docker', id }, 'docker', `docker-${kind}`);
  const size = (value: number) =>
    Number.isNaN(value) ? unavailable('unsupported', { tool: 'Docker' }) : observed(value);
  const evidence: Evidence = {
    ...item.evidence,
    fingerprint: `${id}:${bytes.all}`,
    logicalBytes: size(bytes.all),
    physicalBytes: size(bytes.all),
    reclaimableBytes: size(bytes.own),
    marks: observed([]),
    toolLiveness: observed(['Docker']),
    sources: ['docker'],
    ...facts,
  };
  return { ...item, label, tool: 'Docker', reclaimableBytes: Number.isNaN(bytes.own) ? null : bytes.own, evidence };
}

function resourcesIn({ Images, Containers, Volumes, BuildCache }: z.output<typeof usageSchema>): Described[] {
  const whole = (size: string) => ({ all: bytesOf(size), own: bytesOf(size) });
  const sum = (records: { Size: string }[]) => records.reduce((bytes, { Size }) => bytes + bytesOf(Size), 0);
  const cache = BuildCache ?? [];
  const cacheBytes = {
    all: sum(cache),
    own: sum(cache.filter(({ InUse, Shared }) => InUse !== 'true' && Shared !== 'true')),
  };
  const items = [
    ...(Images ?? []).map(({ ID, Repository, Tag, Containers, Size, UniqueSize }) => {
      const isNamed = Repository !== '<none>' && Tag !== '<none>';
      const name = isNamed ? `${Repository}:${Tag}` : ID.replace('sha256:', '').slice(0, 12);
      return resource(
        'image',
        ID,
        name,
        { all: bytesOf(Size), own: bytesOf(UniqueSize) },
        {
          openByProcess: containers(Containers),
          recoverability: 'large-download',
          cleanupCommand: isNamed ? commandWith('docker image rm $1', name) : 'docker image prune',
        },
      );
    }),
    ...(Containers ?? []).map(({ ID, Names, State, Size }) =>
      resource('container', ID, Names, whole(Size), {
        openByProcess: observed(['exited', 'created', 'dead'].includes(State) ? [] : [usedBy(Names)]),
        cleanupCommand: commandWith('docker container rm $1', ID.slice(0, 12)),
      }),
    ),
    ...(Volumes ?? []).map(({ Name, Links, Size }) =>
      resource('volume', `volume/${Name}`, Name, whole(Size), {
        openByProcess: containers(Links),
        regenerability: 'irreplaceable',
      }),
    ),
    ...cache.slice(0, 1).map(() =>
      resource('build-cache', 'build-cache', null, cacheBytes, {
        openByProcess: observed(cache.some(({ InUse }) => InUse === 'true') ? [usedBy('BuildKit')] : []),
        regenerability: 'regenerable',
        recoverability: 'rebuild',
        cleanupCommand: 'docker builder prune',
      }),
    ),
  ];
  // An image is listed once for each of its tags.
  return [...new Map(items.map((item) => [item.id, item])).values()];
}

export async function askDocker(
  machine: Machine,
  signal: AbortSignal,
): Promise<{ items: Described[]; report: DetectorReport }> {
  const none = (status: DetectorReport['status'], why: Unavailable) => ({
    items: [],
    report: { detector: 'docker', status, count: 0, why },
  });
  const docker = findTool('docker', process.platform === 'darwin' ? ['/usr/local/bin', '/opt/homebrew/bin'] : []);
  if (docker.file === null) return none('tool-absent', unavailable('tool-absent', { tool: 'Docker' }));
  const endpoint = endpointOf(machine);
  if (endpoint === undefined) return none('failed', unavailable('failed', { tool: 'Docker' }));
  if (!LOCAL_ENGINE.test(endpoint)) return none('not-asked', unavailable('not-attempted', { because: 'remote' }));

  const env = { ...process.env, DOCKER_HOST: endpoint, DOCKER_CONTEXT: undefined };
  const args = ['system', 'df', '-v', '--format', '{{json .}}'];
  const answer = await runTool({ ...docker, name: 'Docker' }, args, { signal, env, deadlineMs: DEADLINE_MS });
  if (answer.status === 'unavailable') {
    const isStopped = answer.reason === 'failed' && STOPPED.test(answer.detail ?? '');
    return isStopped
      ? none('tool-not-running', unavailable('tool-not-running', { tool: 'Docker' }))
      : none('failed', answer);
  }
  const usage = parseJson(usageSchema, answer.value);
  if (!usage) return none('failed', unavailable('failed', { tool: 'Docker' }));
  const items = resourcesIn(usage);
  return { items, report: { detector: 'docker', status: 'found', count: items.length } };
}
