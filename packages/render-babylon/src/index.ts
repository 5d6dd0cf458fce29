export * from './shadows/index';
export * from './shell/index';
