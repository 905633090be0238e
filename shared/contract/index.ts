import type * as z from 'zod/mini';
import type { Failure } from '../failure.ts';
import { cleanup } from './cleanup.ts';
import { duplicates } from './duplicates.ts';
import { findings } from './findings.ts';
import { insight } from './insight.ts';
import { inventory } from './inventory.ts';
import { reports } from './reports.ts';
import { search } from './search.ts';
import { system } from './system.ts';

/** Every operation, declared once. The window and the command line are both clients of it. */
export const contract = {
  ...inventory,
  ...search,
  ...findings,
  ...duplicates,
  ...cleanup,
  ...reports,
  ...insight,
  ...system,
};

type Contract = typeof contract;
export type OperationName = keyof Contract;
/** What a client sends. */
export type Input<Name extends OperationName> = z.input<Contract[Name]['input']>;
/** What a handler receives: checked, with defaults filled in. */
export type Checked<Name extends OperationName> = z.output<Contract[Name]['input']>;
export type Result<Name extends OperationName> = Exclude<Contract[Name]['result'], undefined>;

/** Rejects with a `StowageError`. */
export type Call = <Name extends OperationName>(name: Name, input: Input<Name>) => Promise<Result<Name>>;

/** A result as it crosses a process, where a thrown error would lose its fields. */
export type Reply<Value> = { value: Value } | { failure: Failure };
