import { execFileSync } from 'node:child_process';
import { buildSync } from 'esbuild';
import { expect, test } from 'vitest';
import { hasChromium, openPage } from '@engine/test-kit/browser';
import { exercise } from './worker-scene';

const contents = `
  import { EngineError } from '@engine/math';
  import { serveWorker } from '@engine/math/worker';
  serveWorker({
    double(numbers, job) { job.progress(0.5); const result = numbers.map((n) => 2 * n); job.transfer(result.buffer); return result; },
    refuse() { throw new EngineError('NO', 'No.'); },
    crash: () => null.x,
    spin(_, job) { job.progress(0); for (;;); },
  });`;
const source = buildSync({ stdin: { contents, resolveDir: import.meta.dirname }, bundle: true, write: false })
  .outputFiles[0].text;
const expected = {
  doubled: [2, 4],
  moved: true,
  progress: [0.5],
  errors: ['NO', 'WORKER_FAILED', 'WORKER_FAILED', 'SyntaxError'],
  aborted: 'AbortError',
  disposed: 'WORKER_STOPPED',
  broken: 'WORKER_FAILED',
};

test('a worker answers, reports, fails and is cancelled in Node', async () => {
  expect(await exercise(source)).toEqual(expected);
});

test.runIf(hasChromium())('and the same in Chromium', async ({ onTestFinished }) => {
  const { call, close } = await openPage(new URL('./worker-scene.ts', import.meta.url));
  onTestFinished(close);
  expect(await call('exercise', source)).toEqual(expected);
});

test('Node waits for a busy worker, and exits past an idle one', () => {
  const input = `import { startWorker } from '@engine/math/worker';
    console.log(String(await startWorker(${JSON.stringify(source)}).call('double', Float32Array.of(21))));`;
  const options = { input, cwd: import.meta.dirname, encoding: 'utf8', timeout: 60_000 };
  expect(execFileSync(process.execPath, ['--input-type=module'], options).trim()).toBe('42');
});
