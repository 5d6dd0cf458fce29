export type { AudioLink } from '../scene/audio-link';
export type { SceneAcousticsOptions } from '../scene/options';
export * from './attach-audio';
export * from './create-acoustics';
export * from './node-vectors';
