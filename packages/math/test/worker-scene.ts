import { startWorker } from '@engine/math/worker';

/** Puts a worker through all that it can do. The same code runs in Node and in a page. */
export async function exercise(source) {
  const failure = (call) => call.then(String, (error) => error.code || error.name);
  const worker = startWorker(source);
  const progress = [];
  const numbers = Float32Array.of(1, 2);
  const doubled = await worker.call('double', numbers, {
    transfer: [numbers.buffer],
    onProgress: (value) => progress.push(value),
  });
  const errors = await Promise.all(['refuse', 'crash', 'absent'].map((name) => failure(worker.call(name))));
  const onProgress = () => JSON.parse('');
  errors.push(await failure(worker.call('double', Float32Array.of(1), { onProgress })));

  const controller = new AbortController();
  const spin = worker.call('spin', 0, { signal: controller.signal, onProgress: () => controller.abort() });
  const aborted = await spin.catch((error) => error.name);
  const disposable = startWorker(source);
  const open = failure(disposable.call('spin'));
  disposable.dispose();
  const broken = await failure(startWorker('throw new Error("at start")').call('double'));
  return {
    doubled: [...doubled],
    moved: numbers.length === 0,
    progress,
    errors,
    aborted,
    disposed: await open,
    broken,
  };
}
