import { GitProbe } from '../../evidence/probes/git.ts';
import { GitCommand } from '../../evidence/probes/git-command.ts';
import { Recogniser } from '../../evidence/recognise.ts';
import type { Inquiry } from '../inquiry.ts';

/** Says of each secret whether git tracks its file, which makes it more urgent. */
export async function markTracked({ store, machine, signal, pace, suspects }: Inquiry): Promise<void> {
  const scene = new Recogniser(store, machine);
  const git = new GitProbe(new GitCommand(machine, signal), pace);
  const secrets = suspects.filter(({ kind }) => kind === 'secret');
  for (const [path, inFile] of Map.groupBy(secrets, (secret) => secret.path)) {
    await pace();
    const spot = scene.tree.at(path);
    const facts = spot && (await git.look(scene, spot, undefined));
    const tracked = facts?.tracked ? true : facts?.state.status === 'observed' ? false : null;
    for (const secret of inFile) {
      if (secret.grounds.code === 'secret') secret.grounds.tracked = tracked;
      if (tracked) secret.weight = 1;
    }
  }
}
