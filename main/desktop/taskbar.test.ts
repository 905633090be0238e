import { expect, test } from 'vitest';
import { taskbarProgress } from './taskbar.ts';

const running = (progress) => ({ state: 'running', progress });

test('the bar shows the slowest known share, is busy without one, and goes with the last job', () => {
  expect(taskbarProgress([running({ done: 3, total: 4 }), running({ done: 1, total: 4 }), running(null)])).toBe(0.25);
  expect(taskbarProgress([running({ files: 9 }), running({ done: 0, total: 0 })])).toBeGreaterThan(1);
  expect(taskbarProgress([{ state: 'completed', progress: { done: 4, total: 4 } }])).toBeLessThan(0);
});
