export * from './prepare-output';
export * from './read-level-from-disk';
