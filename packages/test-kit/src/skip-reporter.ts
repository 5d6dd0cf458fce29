import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import type { Reporter, TestModule } from 'vitest/node';

/** Ends a test run by saying what it skipped, and why. Tests run in other processes, so they leave their reasons in a file. */
export class SkipReporter implements Reporter {
  private notes = '';

  onInit(): void {
    const folder = mkdtempSync(join(tmpdir(), 'engine-skipped-'));
    process.once('exit', () => rmSync(folder, { recursive: true, force: true }));
    writeFileSync((process.env.SKIP_NOTES = this.notes = join(folder, 'notes')), '');
  }

  onTestRunEnd(modules: readonly TestModule[]): void {
    const files = modules.flatMap(({ children, relativeModuleId }) => {
      const count = [...children.allTests('skipped')].length;
      return count > 0 ? [`${count} in ${relativeModuleId}`] : [];
    });
    const reasons = [...new Set(readFileSync(this.notes, 'utf8').split('\n').filter(Boolean))];
    const list = (title: string, lines: string[]): string[] =>
      lines.length > 0 ? [title, ...lines.sort().map((line) => `  ${line}`)] : [];
    console.log(
      [...list('Skipped tests:', files), ...list('What is missing:', reasons)].join('\n') || 'No test was skipped.',
    );
  }
}
