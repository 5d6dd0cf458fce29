export * from './shadows/index';
export * from './shell/index';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
