import { formatBytes, formatCount } from '../../../shared/format.ts';
import { t } from '../../../shared/messages/index.ts';
import type { InsightJobs } from '../../../shared/model/insight.ts';
import type { Fact, Wordings } from '../../jobs/wording.ts';

const named = (kind: keyof InsightJobs) => ({
  title: () => t(`terms.jobKind.${kind}`),
  doing: () => t(`window.insight.doing.${kind}`),
});
const counted = ({ entries }: { entries: number }): Fact[] => [[t('window.insight.entries'), formatCount(entries)]];
const nothing = () => [];

export const insightWordings: Wordings<keyof InsightJobs> = {
  breakdown: { ...named('breakdown'), paths: nothing, progress: nothing, result: nothing },
  import: {
    ...named('import'),
    paths: ({ request }) => [request.file],
    progress: counted,
    result: ({ imports }) => counted({ entries: imports.reduce((sum, one) => sum + one.files + one.directories, 0) }),
  },
  export: {
    ...named('export'),
    paths: ({ request }) => (request.file ? [request.file] : request.paths),
    progress: counted,
    result: (result) => [...counted(result), [t('window.insight.written'), formatBytes(result.bytes)]],
  },
  sweep: { ...named('sweep'), paths: nothing, progress: nothing, result: nothing },
};
