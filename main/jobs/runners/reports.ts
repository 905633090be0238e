import { isWhole, type ReportsJobs } from '../../../shared/model/reports.ts';
import type { Runners } from '../runner.ts';

export const reportsRunners: Runners<keyof ReportsJobs> = {
  async 'reports.evaluate'(lease, context) {
    const result = await (await import('../../evaluations/evaluate.ts')).evaluate(lease, context);
    return { result, complete: isWhole(result) };
  },
  async 'reports.edit'(request, context) {
    return { result: await (await import('../../evaluations/apply.ts')).apply(request, context), complete: true };
  },
};
