// What occlusion culling needs. Babylon's public hooks choose whole meshes. Drawing only some of a mesh's triangles or
// thin instances, with the application's own buffers left as they are for every other pass, takes a step inside its draw.
import type { VertexBuffer } from '@babylonjs/core/Buffers/buffer.js';
import type { DataBuffer } from '@babylonjs/core/Buffers/dataBuffer.js';
import type { Camera } from '@babylonjs/core/Cameras/camera.js';
import type { Effect } from '@babylonjs/core/Materials/effect.js';
import { MaterialDefines } from '@babylonjs/core/Materials/materialDefines.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { SubMesh } from '@babylonjs/core/Meshes/subMesh.js';
import type { PostProcess } from '@babylonjs/core/PostProcesses/postProcess.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { requireInternals } from './check';
import { thinInstancesOf } from './meshes';

interface IndexBinder {
  isWebGPU: boolean;
  _resetIndexBufferBinding?(): void;
}

/** Throws `UNSUPPORTED_BABYLON` unless all that this file leans on is there. */
export function requireCullingInternals(scene: Scene): void {
  const { prototype } = Mesh;
  const engine: IndexBinder = scene.getEngine();
  requireInternals(scene.getEngine(), 'Culling', {
    'Mesh._processRendering': () => prototype._processRendering.length === 8,
    'ThinEngine._resetIndexBufferBinding': () => engine.isWebGPU || engine._resetIndexBufferBinding !== undefined,
    'Mesh._freeze': () => typeof prototype._freeze === 'function' && typeof prototype._unFreeze === 'function',
    'Scene._isInIntermediateRendering': () => typeof scene._isInIntermediateRendering() === 'boolean',
    'MaterialDefines._areLightsDisposed': () => new MaterialDefines()._areLightsDisposed === false,
    'Camera._getFirstPostProcess': () => scene.cameras.every((camera) => camera._getFirstPostProcess() !== undefined),
    'AbstractEngine._currentRenderTarget': () => scene.getEngine()._currentRenderTarget !== undefined,
  });
}

/** What to draw in place of a submesh. */
export interface PartialDraw {
  vertexBuffers: Record<string, VertexBuffer>;
  indexBuffer: DataBuffer | null;
  indexStart: number;
  indexCount: number;
  /** How many thin instances, or 0 where the mesh has none. */
  instanceCount: number;
}

/**
 * Asks `choose` before each draw of a mesh. With null the draw goes ahead as it is. Only this mesh is changed, and no
 * prototype. Gives the way to undo it.
 */
export function interceptDraws(
  mesh: Mesh,
  choose: (subMesh: SubMesh, effect: Effect, isInstanced: boolean) => PartialDraw | null,
): () => void {
  const draw = mesh._processRendering;
  let pending: PartialDraw | null = null;
  let pendingEffect: Effect | null = null;
  let isUndone = false;
  // Babylon binds the mesh's own buffers as late as this. An observer also stops WebGPU replaying a recorded draw.
  const observer = mesh.onBeforeDrawObservable.add(() => {
    if (!pending) return;
    const engine = mesh.getEngine();
    // After making a vertex array, the WebGL engine wrongly believes that its index buffer is bound outside it too.
    if (engine.getRenderingCanvas()) (engine as IndexBinder)._resetIndexBufferBinding?.();
    engine.bindBuffers(pending.vertexBuffers, pending.indexBuffer, pendingEffect as Effect);
  });
  const intercept: typeof draw = (owner, subMesh, effect, fillMode, batch, isInstanced, onBeforeDraw, material) => {
    const partial = isUndone ? null : choose(subMesh, effect, isInstanced);
    if (!partial) return draw.call(mesh, owner, subMesh, effect, fillMode, batch, isInstanced, onBeforeDraw, material);
    if (partial.indexCount === 0) return mesh;
    const { indexStart, indexCount } = subMesh;
    const storage = mesh._thinInstanceDataStorage;
    const { instancesCount } = storage;
    subMesh.indexStart = partial.indexStart;
    subMesh.indexCount = partial.indexCount;
    storage.instancesCount = partial.instanceCount;
    pending = partial;
    pendingEffect = effect;
    try {
      return draw.call(mesh, owner, subMesh, effect, fillMode, batch, isInstanced, onBeforeDraw, material);
    } finally {
      pending = pendingEffect = null;
      subMesh.indexStart = indexStart;
      subMesh.indexCount = indexCount;
      storage.instancesCount = instancesCount;
    }
  };
  mesh._processRendering = intercept;
  return () => {
    isUndone = true;
    mesh.onBeforeDrawObservable.remove(observer);
    if (mesh._processRendering === intercept) mesh._processRendering = draw;
  };
}

/** Frees an index buffer that `engine.createIndexBuffer` made. */
export function releaseIndexBuffer(mesh: Mesh, buffer: DataBuffer): void {
  mesh.getEngine()._releaseBuffer(buffer);
}

/**
 * Tells whether thin instances were moved on the GPU alone, as `thinInstancePartialBufferUpdate` does when it is given
 * an array of its own. Babylon keeps no trace of that.
 */
export function watchThinUploads(mesh: Mesh): { isStale(): boolean; stop(): void } {
  const update = mesh.thinInstancePartialBufferUpdate;
  let staleBuffer: unknown;
  const watch: typeof update = (kind, data, offset) => {
    const { matrixData, matrixBuffer } = thinInstancesOf(mesh);
    if (kind === 'matrix' && typeof data !== 'number' && data.some((value, i) => value !== matrixData?.[offset + i])) {
      staleBuffer = matrixBuffer;
    }
    update.call(mesh, kind, data, offset);
  };
  mesh.thinInstancePartialBufferUpdate = watch;
  return {
    isStale: () => staleBuffer === thinInstancesOf(mesh).matrixBuffer,
    stop() {
      if (mesh.thinInstancePartialBufferUpdate === watch) mesh.thinInstancePartialBufferUpdate = update;
    },
  };
}

/** Stops an aggressive scene from fixing a mesh's list of instances at its first draw. Gives the way to undo it. */
export function keepInstancesLive(mesh: Mesh): () => void {
  const freeze = mesh._freeze;
  mesh._unFreeze();
  mesh._freeze = () => {};
  return () => void (mesh._freeze = freeze);
}

/** Whether a mesh has been drawn with instances. From then on it keeps that shader, even when it is drawn alone. */
export function hasDrawnInstances(mesh: Mesh): boolean {
  return Boolean(mesh._userInstancedBuffersStorage);
}

/** Whether a shadow map, a mirror or another texture is being drawn. */
export function isDrawingTexture(scene: Scene): boolean {
  return scene._isInIntermediateRendering();
}

/** Whether a submesh waits for a new shader and cannot go on with its old one, which uses a light that is gone. */
export function hasLostLight(subMesh: SubMesh): boolean {
  return subMesh.materialDefines?._areLightsDisposed === true;
}

/** The post-process into whose texture a camera draws the scene. */
export function firstPostProcessOf(camera: Camera): PostProcess | null {
  return camera._getFirstPostProcess();
}

/** The samples for each pixel of the texture that is being drawn to, or 0 for the canvas. */
export function boundSamplesOf(scene: Scene): number {
  const target = scene.getEngine()._currentRenderTarget;
  return target ? Math.max(1, target.samples) : 0;
}
