import source from 'inline-worker:./entry.ts';

export const WORKER_SOURCE: string = source;
