import usual from '../../../vitest.config.ts';

export default { ...usual, test: { ...usual.test, include: ['main/cleanup/testing/*.crash.ts'], silent: false } };
