// What the window and the command line are told of plans, items and the audit.
import type { Checked, Result } from '../../shared/contract/index.ts';
import {
  APPROVAL_MS,
  type AuditRecord,
  type Outcome,
  type Plan,
  type PlanItem,
  type Totals,
} from '../../shared/model/cleanup.ts';
import { type Paging, pageInfo } from '../../shared/paging.ts';
import { isoTime } from '../../shared/time.ts';
import type { Value } from '../catalog/connection.ts';
import type { Store } from '../catalog/store.ts';
import { type Item, readItems, WAITING } from './ledger.ts';
import { findPlan, type StoredPlan } from './plans.ts';
import { trashPathOf } from './trash.ts';

const ONLY = {
  moved: 'slot IS NOT NULL',
  waiting: WAITING,
  troubled: 'problem IS NOT NULL',
  stuck: "slot IS NOT NULL AND outcome != 'dismissed' AND (problem IS NOT NULL OR outcome = 'emptied')",
  attention: "outcome = 'needs-attention'",
};
const PAGE = 'LIMIT ? OFFSET ?';

const pageValues = ({ limit, after }: Paging) => [limit || -1, after];
const time = (milliseconds: number) => new Date(milliseconds).toISOString();

/** A plan's items, or those of every approved plan. */
const scope = (planId: string | undefined): [string, ...Value[]] =>
  planId === undefined ? ["outcome != 'planned'"] : ['plan = ?', planId];

export function totalsOf({ state }: Store, planId?: string): Totals {
  const [within, ...values] = scope(planId);
  const groups = state.rows<Omit<Totals, 'outcomes' | 'upTo'> & { outcome: Outcome; upTo: number }>(
    `SELECT outcome, count(*) AS count, total(reclaimable) AS reclaimableBytes, max(up_to) AS upTo,
       total(allocated) FILTER (WHERE slot IS NOT NULL AND outcome != 'approved') AS movedBytes,
       total(reclaimable) FILTER (WHERE outcome = 'purged') AS freedBytes,
       count(*) FILTER (WHERE ${WAITING}) AS waitingCount, total(reclaimable) FILTER (WHERE ${WAITING}) AS waitingBytes
     FROM plan_item WHERE ${within} GROUP BY outcome`,
    ...values,
  );
  const sum = (field: Exclude<keyof Totals, 'outcomes'>) => groups.reduce((all, group) => all + group[field], 0);
  return {
    count: sum('count'),
    reclaimableBytes: sum('reclaimableBytes'),
    upTo: sum('upTo') > 0,
    movedBytes: sum('movedBytes'),
    freedBytes: sum('freedBytes'),
    waitingCount: sum('waitingCount'),
    waitingBytes: sum('waitingBytes'),
    outcomes: Object.fromEntries(groups.map(({ outcome, count }) => [outcome, count])),
  };
}

export function describePlan(store: Store, { id, kind, digest, looked, approved }: StoredPlan): Plan {
  return {
    planId: id,
    kind,
    digest,
    createdAt: time(looked),
    expiresAt: time(looked + APPROVAL_MS),
    approvedAt: isoTime(approved),
    firstPath: readItems(store, 'WHERE plan = ? ORDER BY number LIMIT 1', id)[0]?.path ?? null,
    ...totalsOf(store, id),
  };
}

export function showPlan(store: Store, planId: string): Result<'cleanup.show'> {
  const plan = findPlan(store, planId);
  return { ...describePlan(store, plan), refused: JSON.parse(plan.refused) };
}

export function planHistory(store: Store, paging: Paging): Result<'cleanup.history'> {
  const from = 'FROM plan WHERE approved IS NOT NULL';
  const plans = store.state.rows<StoredPlan>(`SELECT * ${from} ORDER BY approved DESC ${PAGE}`, ...pageValues(paging));
  const total = store.state.value<number>(`SELECT count(*) ${from}`) ?? 0;
  return { plans: plans.map((plan) => describePlan(store, plan)), ...pageInfo(total, paging) };
}

function describeItem(store: Store, { fingerprint, edited, intent, slot, ...item }: Item): PlanItem {
  const approved = store.state.value<number | null>('SELECT approved FROM plan WHERE id = ?', item.planId);
  return { ...item, approvedAt: isoTime(approved), trashPath: slot && trashPathOf(slot) };
}

export function listItems(
  store: Store,
  { planId, only, ...paging }: Checked<'cleanup.items'>,
): Result<'cleanup.items'> {
  if (planId !== undefined) findPlan(store, planId);
  const [within, ...values] = scope(planId);
  const where = `WHERE ${within} AND ${only ? ONLY[only] : 'true'}`;
  const order = planId === undefined ? '(SELECT approved FROM plan WHERE id = plan) DESC, plan, number' : 'number';
  const items = readItems(store, `${where} ORDER BY ${order} ${PAGE}`, ...values, ...pageValues(paging));
  const total = store.state.value<number>(`SELECT count(*) FROM plan_item ${where}`, ...values) ?? 0;
  return { items: items.map((item) => describeItem(store, item)), ...pageInfo(total, paging) };
}

export function readAudit({ state }: Store, { planId, ...paging }: Checked<'cleanup.audit'>): Result<'cleanup.audit'> {
  const [from, ...values] = planId === undefined ? ['FROM audit'] : ['FROM audit WHERE plan = ?', planId];
  const rows = state.rows<Omit<AuditRecord, 'at'> & { at: number; detail: string }>(
    `SELECT sequence, at, type, action, plan AS planId, json_remove(detail, '$.restamp') AS detail ${from}
     ORDER BY sequence DESC ${PAGE}`,
    ...values,
    ...pageValues(paging),
  );
  const records = rows.map(({ at, detail, ...record }) => ({ ...record, at: time(at), ...JSON.parse(detail) }));
  return { records, ...pageInfo(state.value<number>(`SELECT count(*) ${from}`, ...values) ?? 0, paging) };
}
