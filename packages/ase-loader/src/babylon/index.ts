export type { MaterialOptions } from './materials';
export { createModel, type Model, type ModelOptions } from './model';
export { registerAseLoader, type LoaderOptions } from './plugin';
export type { ResolvedTexture, TextureOptions } from './texture-files';
