import type { ErrorCode } from '../error-codes';

// eslint-disable-next-line no-restricted-imports -- Types only.
import type * as Threads from 'node:worker_threads';

export interface Request {
  id: number;
  name: string;
  input: unknown;
}

export type Reply =
  | { id: number; type: 'progress' | 'result'; value: unknown }
  | { id: number; type: 'error'; code: ErrorCode; message: string };

/** Node's threads, or nothing in a browser. Asking `process` hides the module from bundlers, as an import would not. */
export function nodeThreads(): typeof Threads | undefined {
  return globalThis.process?.getBuiltinModule?.('node:worker_threads');
}
