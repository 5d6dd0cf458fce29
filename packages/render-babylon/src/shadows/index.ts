export { enableShadows } from './enable-shadows';
export { shadowMaps, type ShadowMapOptions } from './methods/shadow-maps';
export type { ShadowMethod, ShadowMethodHandle } from './methods/shadow-method';
export type { BuiltInShadowMethod, ShadowCulling, ShadowDebugView } from './options';
export type { BrightnessOptions, ShadowOptions, Shadows, ShadowStats } from './shadows';

// So that errors can be told apart with this entry alone.
export { EngineError } from '@engine/math';
