export { icloudStubSize } from '../stubs.ts';
