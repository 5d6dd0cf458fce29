export { addMeshBody, addMeshRock } from './mesh-body';
export type { SandColor } from './look';
export { showSand, type SandCutAway, type SandView, type SandViewOptions, type SandViewStats } from './show-sand';
export type { SandViewMode } from './surface';
