import type { Result } from './race.ts';

export interface Target {
  name: string;
  measured: number;
  unit: string;
  required: number;
  /** Above `required` where more is better, and below it where less is. */
  goal: number;
}

export function timingTable(results: Result[], ours: Result): string {
  return table(
    ['Program', 'Fastest tuning', 'Median (s)', 'Range (s)', 'Against Stowage'],
    results.map(({ name, tuning, median, fastest, slowest }) => [
      name,
      tuning.length > 0 ? `\`${tuning.join(' ')}\`` : '',
      median.toFixed(2),
      `${fastest.toFixed(2)}–${slowest.toFixed(2)}`,
      `${(median / ours.median).toFixed(2)}×`,
    ]),
  );
}

export function targetTable(targets: Target[]): string {
  return table(
    ['Measure', 'Measured', 'Required', 'Goal', 'Verdict'],
    targets.map((target) => {
      const { name, measured, unit, required, goal } = target;
      return [
        name,
        ...[measured.toPrecision(3), required, goal].map((value) => `${Number(value)}${unit}`),
        verdict(target),
      ];
    }),
  );
}

function verdict({ measured, required, goal }: Target): string {
  const reaches = (bound: number) => (goal > required ? measured >= bound : measured <= bound);
  if (reaches(goal)) return 'meets the goal';
  return reaches(required) ? 'meets the requirement' : '**falls short**';
}

export function table(header: string[], rows: string[][]): string {
  return [header, header.map(() => '---'), ...rows].map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}
