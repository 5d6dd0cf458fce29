// What reading a mesh needs. Each is checked on the object itself, the first time that the reader meets that object.
import type { Buffer } from '@babylonjs/core/Buffers/buffer.js';
import type { Material } from '@babylonjs/core/Materials/material.js';
import type { MaterialPluginBase } from '@babylonjs/core/Materials/materialPluginBase.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { unsupportedBabylon } from './check';

const FEATURE = 'Reading meshes';
const NO_PLUGINS: readonly MaterialPluginBase[] = [];

/** The live matrices of thin instances. The public `thinInstanceGetWorldMatrices` keeps a copy that goes stale. */
export function thinInstancesOf(mesh: Mesh): { matrixData: Float32Array | null; matrixBuffer: Buffer | null } {
  const storage = mesh._thinInstanceDataStorage;
  if (storage?.matrixData !== undefined && storage.matrixBuffer !== undefined) return storage;
  throw unsupportedBabylon(mesh.getEngine(), FEATURE, ['Mesh._thinInstanceDataStorage']);
}

/** The plugins whose code is in a material's shader. The public `getPlugin` finds one only by its name. */
export function activePluginsOf(material: Material): readonly MaterialPluginBase[] {
  const manager = material.pluginManager as unknown as { _activePlugins?: MaterialPluginBase[] } | undefined;
  if (!manager) return NO_PLUGINS;
  if (Array.isArray(manager._activePlugins)) return manager._activePlugins;
  throw unsupportedBabylon(material.getScene().getEngine(), FEATURE, ['MaterialPluginManager._activePlugins']);
}
