import { appendFileSync } from 'node:fs';

const noted = new Set<string>();
let skipTest: (() => void) | undefined;

/** Says why something is left out. In a test run that is said at the end, and anywhere else at once. */
export function noteSkipped(reason: string): void {
  if (noted.size === noted.add(reason).size) return;
  if (process.env.SKIP_NOTES) appendFileSync(process.env.SKIP_NOTES, `${reason}\n`);
  else process.stderr.write(`Skipping: ${reason}\n`);
}

/** Ends the running test as skipped. Outside a test it does nothing. */
export function skipRunningTest(): void {
  skipTest?.();
}

export function setRunningTest(skip: (() => void) | undefined): void {
  skipTest = skip;
}
