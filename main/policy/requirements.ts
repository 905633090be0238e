import type { Category, Evidence, RequiredField } from '../../shared/model/evidence.ts';
import type { Verdict } from '../../shared/model/findings.ts';

const USE: RequiredField[] = ['openByProcess', 'processWorkingFolder', 'references'];
const USE_AND_GIT: RequiredField[] = [...USE, 'gitState'];

const REQUIRED: Record<Category, RequiredField[]> = {
  artifact: [...USE_AND_GIT, 'projectModified'],
  cache: USE_AND_GIT,
  clutter: USE_AND_GIT,
  custom: USE_AND_GIT,
  picked: USE_AND_GIT,
  duplicate: USE_AND_GIT,
  imported: USE_AND_GIT,
  toolchain: USE,
  system: ['openByProcess'],
  cloud: ['openByProcess'],
  docker: ['openByProcess', 'toolLiveness'],
};

/** Stored evidence can come from another release. */
export const isKnown = (category: string): boolean => Object.hasOwn(REQUIRED, category);

/** Policy reads no probe but these, which is why losing one can never improve a class. */
export function requiredFields({ category, hasDaemon }: Pick<Evidence, 'category' | 'hasDaemon'>): RequiredField[] {
  const fields = isKnown(category) ? REQUIRED[category] : USE_AND_GIT;
  return hasDaemon ? [...fields, 'toolLiveness'] : fields;
}

export function completenessOf(evidence: Evidence): Omit<Verdict, 'policy' | 'reasons'> {
  const required = requiredFields(evidence);
  const missing = required.filter((field) => evidence[field].status === 'unavailable');
  if (missing.length === 0) return { completeness: 'complete', required, missing, confidence: 'high' };
  if (missing.length === required.length) return { completeness: 'failed', required, missing, confidence: 'low' };
  return { completeness: 'partial', required, missing, confidence: missing.length === 1 ? 'medium' : 'low' };
}
