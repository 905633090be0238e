import { existsSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { testEngine } from '../../api/testing/engine.ts';
import { temporaryFolder, writeTree } from '../../platform/testing/folders.ts';

/** An approved root with these files, and the real engine to report on it. */
export async function reportsOn(tree, root = temporaryFolder()) {
  writeTree(root, tree);
  const engine = testEngine();
  await engine.call('roots.add', { path: root });

  /** Runs a report, and gives it with its details. `places` has each finding as `kind path:lines`. */
  async function report(request = {}) {
    const { id, operationId } = await engine.call('reports.start', request);
    await engine.ended(operationId);
    const { failure } = await engine.call('jobs.get', { operationId });
    if (failure) throw new Error(JSON.stringify(failure));
    const made = await engine.call('reports.get', { id, details: true });
    return { ...made, places: made.findings.map(place), gaps: made.skipped.map(gap) };
  }

  const place = ({ kind, path, lines }) => `${kind} ${relative(root, path)}${lines ? `:${lines.join('-')}` : ''}`;
  const gap = ({ reason, path }) => (path ? `${reason} ${relative(root, path)}` : reason);
  const apply = ({ id }, finding = 'f1') => engine.job('reports.apply', { id, finding });
  return { ...engine, root, at: (name) => join(root, name), report, place, apply };
}

/** Stands in for a model: keeps its prompt, and then runs the rest of a shell script. */
export function standIn(script) {
  const folder = temporaryFolder();
  const prompt = join(folder, 'prompt');
  return {
    modelCommand: [
      'sh',
      '-c',
      `folder="$0"; cat > "$folder/part"; mv "$folder/part" "$folder/prompt"; ${script}`,
      folder,
    ],
    folder,
    prompt: () => (existsSync(prompt) ? readFileSync(prompt, 'utf8') : null),
  };
}

export const answering = (...contradictions) =>
  standIn(`cat <<'END'\nHere you are:\n\`\`\`json\n${JSON.stringify({ contradictions })}\n\`\`\`\nEND`);
