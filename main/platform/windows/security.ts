import { dirname, toNamespacedPath } from 'node:path';
import { koffi } from '../native.ts';
import { once } from '../once.ts';
import { errorCode } from '../system-error.ts';
import { fsPath, userFs } from '../user-fs.ts';
import { advapi, kernel, received, succeed } from './calls.ts';
import { withHandle } from './handles.ts';
import { widen } from './wide.ts';

const CURRENT_PROCESS = -1;
const TOKEN_QUERY = 0x8;
const TOKEN_USER = 1;
const SDDL_REVISION = 1;
const SECURITY_ATTRIBUTES_BYTES = 24;

/** Such as `S-1-5-21-…`. */
export const userSid = once((): string => {
  const { OpenProcessToken, GetTokenInformation, ConvertSidToStringSidW } = advapi();
  const user = Buffer.alloc(256);
  const token = received((handle) => succeed(OpenProcessToken(CURRENT_PROCESS, TOKEN_QUERY, handle)));
  withHandle(token, () => succeed(GetTokenInformation(token, TOKEN_USER, user, user.length, Buffer.alloc(4))));
  const text = received((address) => succeed(ConvertSidToStringSidW(Number(user.readBigInt64LE()), address)));
  const sid = koffi().decode.string16(BigInt(text));
  kernel().LocalFree(text);
  return sid;
});

/** Its list inherits nothing from above, names the user alone, and is handed down to all that is made inside. */
export function makePrivateFolder(path: string): void {
  const convert = advapi().ConvertStringSecurityDescriptorToSecurityDescriptorW;
  const rule = widen(`O:${userSid()}D:P(A;OICI;FA;;;${userSid()})`);
  const descriptor = received((address) => succeed(convert(rule, SDDL_REVISION, address, null)));
  const security = Buffer.alloc(SECURITY_ATTRIBUTES_BYTES);
  security.writeUInt32LE(security.length);
  security.writeBigInt64LE(BigInt(descriptor), 8);
  try {
    createWithParents(path, security);
  } finally {
    kernel().LocalFree(descriptor);
  }
}

function createWithParents(path: string, security: Buffer): void {
  const isFolder = () => userFs().statSync(fsPath(path), { throwIfNoEntry: false })?.isDirectory();
  if (isFolder()) return;
  if (dirname(path) !== path) createWithParents(dirname(path), security);
  try {
    succeed(kernel().CreateDirectoryW(widen(toNamespacedPath(path)), security));
  } catch (error) {
    // Another process may have just made it.
    if (errorCode(error) !== 'EEXIST' || !isFolder()) throw error;
  }
}
