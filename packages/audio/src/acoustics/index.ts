export type * from './acoustics';
export { createAcoustics } from './create-acoustics';
export { ACOUSTIC_MATERIALS, type AcousticMaterial, type MaterialChoice } from './materials';

// So that errors can be told apart with this entry alone.
export { EngineError } from '@engine/math';
