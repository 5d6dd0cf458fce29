export * from './attach-audio';
export * from './node-vectors';
