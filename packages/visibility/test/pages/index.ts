export * from './babylon-page';
export * from './three-page';
