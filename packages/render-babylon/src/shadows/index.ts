export { enableShadows } from './enable-shadows';
export type { ShadowDebugView } from './gpu/debug-pass';
export { shadowMaps, type ShadowMapOptions } from './methods/shadow-maps';
export type { ShadowMethod, ShadowMethodHandle } from './methods/shadow-method';
export type { ShadowCulling } from './plan/layer-plan';
export type { ShadowOptions, Shadows, ShadowStats } from './shadows';
