import type { Checked, OperationName, Result } from '../../shared/contract/index.ts';
import type { JobKind } from '../../shared/model/job.ts';
import type { JobKinds } from '../../shared/model/job-kinds.ts';
import type { Store } from '../catalog/store.ts';
import type { Host } from '../jobs/host.ts';

export interface Engine {
  store: Store;
  host: Host;
  /** Queues a job and has it run. Gives its operation id at once. Its one lane is its kind, unless others are named. */
  startJob<Kind extends JobKind>(kind: Kind, request: JobKinds[Kind]['request'], lanes?: string[]): string;
  /** Something that lasts as long as the engine, made on first use. */
  keep<Kept extends { close(): void }>(Kind: new (engine: Engine) => Kept): Kept;
  /** Says that something stored may have changed outside a call. */
  changed(): void;
}

export type Handler<Name extends OperationName> = (
  input: Checked<Name>,
  engine: Engine,
) => Result<Name> | Promise<Result<Name>>;

/** The operations `roots.add`, `roots.list` and so on form the group `roots`. */
export type Group = OperationName extends `${infer Prefix}.${string}` ? Prefix : never;

export type Handlers<Groups extends Group> = { [Name in Extract<OperationName, `${Groups}.${string}`>]: Handler<Name> };
