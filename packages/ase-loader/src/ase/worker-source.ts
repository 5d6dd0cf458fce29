import source from 'inline-worker:./worker-entry.ts';

/** The parser as a script. It has a module to itself, so that only those who use the worker download it. */
export const WORKER_SOURCE: string = source;
