import { nodeThreads, type Reply, type Request } from './protocol';

/** One thread, alike in Node and in a browser. */
export interface Thread {
  send(request: Request, transfer: ArrayBuffer[]): void;
  /** An idle thread must not keep Node from exiting. */
  setBusy(busy: boolean): void;
  stop(): void;
}

export function startThread(
  source: string,
  onReply: (reply: Reply) => void,
  onFailure: (cause: string) => void,
): Thread {
  const threads = nodeThreads();
  if (threads) {
    // The parent's flags, such as a loader or --input-type, are not meant for this script.
    const worker = new threads.Worker(source, { eval: true, execArgv: [] });
    worker.on('message', onReply);
    worker.on('error', (error) => onFailure(String(error)));
    worker.on('exit', (code) => onFailure(`it exited with code ${code}`));
    worker.unref();
    return {
      send: (request, transfer) => worker.postMessage(request, transfer),
      setBusy: (busy) => (busy ? worker.ref() : worker.unref()),
      stop: () => void worker.terminate(),
    };
  }

  const url = URL.createObjectURL(new Blob([source], { type: 'text/javascript' }));
  const worker = new Worker(url);
  worker.onmessage = ({ data }) => onReply(data);
  worker.onerror = (event) => {
    event.preventDefault();
    onFailure(event.message || 'it did not start. A Content-Security-Policy must allow `worker-src blob:`');
  };
  return {
    send: (request, transfer) => worker.postMessage(request, transfer),
    setBusy: () => {},
    stop() {
      worker.terminate();
      URL.revokeObjectURL(url);
    },
  };
}
