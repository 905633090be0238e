import { Assessor } from '../../evidence/assess.ts';
import type { Inquiry } from '../inquiry.ts';
import type { Surveyed } from '../survey.ts';

/** The collector has the last word, since some folders are only artifacts if git ignores them. */
export async function checkArtifacts(inquiry: Inquiry, artifacts: Surveyed['artifacts']): Promise<void> {
  const assessments = await new Assessor(inquiry.store, inquiry.signal, inquiry.machine).assess(artifacts);
  for (const [index, { path, provider }] of artifacts.entries()) {
    const assessment = assessments[index];
    if (assessment?.evidence.category !== 'artifact' || assessment.evidence.regenerability !== 'regenerable') continue;
    inquiry.suspects.push({
      kind: 'wrong_scope',
      path,
      lines: null,
      weight: assessment.reclaimableBytes ?? 0,
      grounds: { code: 'synced-artifact', provider },
      removals: [{ path, bytes: assessment.reclaimableBytes }],
    });
  }
}
