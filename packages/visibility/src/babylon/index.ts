export type { Culling } from './culling';
export { enableCulling, type CullingOptions } from './enable-culling';
