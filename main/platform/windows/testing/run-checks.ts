// Usage, once bundled: run-checks.cjs FOLDER. Prints each check's name with its failure, or with null.
import { createLister } from '../../create-lister.ts';
import { platform } from '../../index.ts';
import { contract } from '../../testing/contract.ts';
import { windowsChecks } from './checks.ts';

const subject = { platform, lister: createLister(), folder: process.argv[2] };
const failures = Object.entries({ ...contract, ...windowsChecks }).map(([name, check]) => {
  try {
    check(subject);
    return [name, null];
  } catch (error) {
    return [name, error.stack];
  }
});
console.log(JSON.stringify(Object.fromEntries(failures)));
