import type { Page } from './contract/operation.ts';

export interface Paging {
  /** 0 means all. */
  limit: number;
  after: number;
}

export const pageEnd = ({ limit, after }: Paging): number => (limit === 0 ? Number.POSITIVE_INFINITY : after + limit);

export function pageInfo(total: number, paging: Paging): Page {
  return { total, next: pageEnd(paging) < total ? pageEnd(paging) : null };
}

export const pageRows = <Row>(rows: Row[], paging: Paging): Row[] => rows.slice(paging.after, pageEnd(paging));
