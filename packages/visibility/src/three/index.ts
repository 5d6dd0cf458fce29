export type { BakeRequest, SceneCulling, SceneCullingOptions, WithBake } from '../scene/api';
export { enableCulling, type Culling, type CullingOptions } from './enable-culling';
