export * from './serve-worker';
export * from './start-worker';
