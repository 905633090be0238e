import { join } from 'node:path';

/** The folder of the built entry points. The build and the test runner each define it. */
declare const BUNDLE_FOLDER: string;

/** The built file for `main/**\/<name>.entry.ts`. */
export const entryPoint = (name: string): string => join(BUNDLE_FOLDER, `${name}.cjs`);
