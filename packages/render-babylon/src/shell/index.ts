export {
  createThirdPersonCamera,
  type ThirdPersonCamera,
  type ThirdPersonSettings,
} from './camera/third-person-camera';
export type { BurstOptions } from './effects/burst-emitter';
export { burst, createBursts, type BurstPoolOptions, type Bursts } from './effects/bursts';
export type { ColorLike } from './effects/color';
export { createSkyBox, type SkyBox, type SkyBoxOptions, type SkySettings } from './effects/sky-box';
export { createSprite, type Sprite, type SpriteOptions } from './effects/sprite';
export { createText, type TextOptions, type TextSprite } from './effects/text';
export {
  onFileDrop,
  type DroppedFile,
  type DroppedFiles,
  type FileDrop,
  type FileDropOptions,
} from './files/file-drop';
export { adaptQuality, type Quality, type QualityOptions } from './game/adapt-quality';
export { createGame } from './game/create-game';
export type { Game, GameOptions, GameStats, Interpolated } from './game/game';
export { DEFAULT_ACTIONS, describeControl, type Bindings } from './input/controls';
export { createInput } from './input/create-input';
export type { Input, InputDevice, InputOptions } from './input/input';
export {
  createTouchControls,
  type TouchButton,
  type TouchControls,
  type TouchControlsOptions,
} from './input/touch-controls';
export { makeMirror, makeTransparent, type Finish, type MirrorOptions } from './effects/finishes';
export { polygonsFromMesh, trianglesFromMesh, type ReadMeshOptions } from './geometry/read-mesh';
export { meshFromPolygons, meshFromTriangles, type DrawableTriangles } from './geometry/write-mesh';
export { navigateMenus, type MenuNavigation } from './input/navigate-menus';

// So that errors can be told apart with this package alone.
export { EngineError } from '@engine/math';
