import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { hasChromium } from '@engine/test-kit/browser';
import { needsPage, runExamplesInPage } from '@engine/test-kit/examples';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';
import { listFiles, readText, withExamples } from '../scripts/examples';

const examples = listFiles(/^(packages\/[^/]+\/examples|docs\/live)\/[^/]+\.ts$/);
const inPage = examples.filter((path) => needsPage(readText(path)));

test.each(listFiles(/\.md$/))('the code in %s is that of its example files (`pnpm examples` copies it)', (path) => {
  expect(readText(path)).toBe(withExamples(path));
});

test.each(listPackages().map(({ name }) => name))('the README of %s opens with its first example', (name) => {
  expect(/<!-- example: ([^ #]+)/.exec(readText(`packages/${name}/README.md`))[1]).toBe(
    `packages/${name}/examples/first.ts`,
  );
});

test.each(examples.filter((path) => !inPage.includes(path)))('%s runs in Node', (path) => {
  const output = execFileSync(process.execPath, ['--import', 'tsx', path], { cwd: REPOSITORY, encoding: 'utf8' });
  expect(output.trim()).not.toBe('');
});

test.runIf(hasChromium())('the other examples run in Chromium', { timeout: 400_000 }, async () => {
  const results = await runExamplesInPage(
    inPage.map((path) => join(REPOSITORY, path)),
    REPOSITORY,
  );
  expect(results.filter(({ errors }) => errors.length > 0)).toEqual([]);
});
