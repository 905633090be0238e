import { formatSize } from '../../../shared/format.ts';
import { describeFailure, t } from '../../../shared/messages/index.ts';
import { useQuery } from '../../engine/use-query.ts';
import { Loading } from '../../parts/states.tsx';
import { PathText } from '../../parts/text.tsx';

const LARGEST_SHOWN = 5;

/** What a pattern leaves out, going by the catalog. */
export function ExclusionPreview({ pattern }: { pattern: string }) {
  const { data, failure, current } = useQuery('exclusions.preview', { pattern, limit: LARGEST_SHOWN });
  return (
    <section className="exclusion-preview" aria-label={t('window.settings.exclusions.preview')} aria-busy={!current}>
      {!data && !failure && <Loading />}
      {failure && <p role="alert">{describeFailure(failure)}</p>}
      {data && (
        <h3>
          {t('window.settings.exclusions.matches', {
            count: data.count,
            size:
              data.unknownSizeCount === data.count
                ? t('window.settings.exclusions.notMeasured')
                : formatSize(data.allocatedBytes, data.unknownSizeCount > 0),
          })}
        </h3>
      )}
      {data?.matches.map(({ path, allocatedBytes }) => (
        <p key={path} className="row">
          <PathText path={path} />
          <span className="digits soft">
            {allocatedBytes === null ? t('window.settings.exclusions.leftOut') : formatSize(allocatedBytes)}
          </span>
        </p>
      ))}
    </section>
  );
}
