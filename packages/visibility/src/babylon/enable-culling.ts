import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError } from '@engine/math';
import { planBake } from '../bake/plan';
import { loadOrBakePlan, type LoadOrBakeOptions } from '../file/load-or-bake';
import type { Pvs } from '../pvs';
import { SceneCulling, type Culling } from './culling';
import { LevelMesh, type LevelPart } from './level-mesh';
import { adoptBake, matchBake } from './match-bake';
import { isStill } from './mesh-rules';

/** Options of {@link enableCulling}. */
export interface CullingOptions extends LoadOrBakeOptions {
  /**
   * The level: meshes that never move. All others, and those added later, are culled by their boxes and hide nothing.
   * @defaultValue every mesh on show that has no animation, skeleton, morph, billboard mode or physics body
   */
  meshes?: readonly AbstractMesh[];
  /**
   * Chooses which of the level's meshes hide things.
   * @defaultValue the opaque ones, but for flat sheets that cannot be seen from behind
   */
  occludes?: (mesh: AbstractMesh) => boolean;
  /** A bake of these triangles in world space, one mesh for each submesh. Nothing is then loaded or baked. */
  pvs?: Pvs;
  /** The most calls that draw one submesh of the level. To keep to it, some hidden chunks are drawn. @defaultValue 16 */
  maxDrawCalls?: number;
  /** Chooses the meshes that may be culled; asked each frame. @defaultValue every mesh */
  culls?: (mesh: AbstractMesh) => boolean;
  /**
   * Set it where the level casts shadows from every light that has `shadowEnabled`. Far fewer lights and casters then
   * count as visible. @defaultValue false
   */
  levelBlocksLight?: boolean;
}

const culledScenes = new WeakSet<Scene>();

/**
 * Stops a scene drawing what its level hides. It bakes the level, or loads it from the cache, and the scene draws as
 * before meanwhile. Only the camera's list of meshes shrinks: `isVisible` and `setEnabled` stay yours, and hidden meshes
 * still cast shadows, reflect, collide and are picked.
 * @example await enableCulling(scene);
 * @example const culling = await enableCulling(scene, { meshes: level, onProgress });
 */
export async function enableCulling(scene: Scene, options: CullingOptions = {}): Promise<Culling> {
  if (culledScenes.has(scene)) {
    throw new EngineError(
      'ALREADY_CULLED',
      'This scene is culled already. Dispose of its culling, or cancel it, first.',
    );
  }
  if (!((options.maxDrawCalls ?? 1) >= 1)) {
    throw new EngineError('BAD_OPTION', `maxDrawCalls is ${options.maxDrawCalls}. Give a number from 1.`);
  }
  const meshes = new Set(options.meshes ?? scene.meshes.filter(isStill));
  const level = [...meshes].map((mesh) => new LevelMesh(mesh, options.occludes?.(mesh)));

  const { signal } = options;
  const bake = new AbortController();
  let isReleased = false;
  const release = (): void => {
    if (!isReleased) culledScenes.delete(scene);
    isReleased = true;
  };
  const cancel = (): void => {
    release();
    bake.abort(signal?.aborted ? signal.reason : new EngineError('SCENE_DISPOSED', 'The scene was disposed.'));
  };
  culledScenes.add(scene);
  signal?.addEventListener('abort', cancel);
  const onDispose = scene.onDisposeObservable.add(cancel);
  if (signal?.aborted || scene.isDisposed) cancel();
  try {
    const { pvs, isOwnBake } = await findBake(level, { ...options, signal: bake.signal });
    bake.signal.throwIfAborted();
    const match = matchBake(pvs, partsOf(level));
    if (!match) {
      throw new EngineError(
        'PVS_MISMATCH',
        'This pvs was baked from other meshes. Bake the same triangles in world space, one mesh for each submesh, or ' +
          'leave pvs out.',
      );
    }
    for (const entry of level) entry.attach(match, isOwnBake);
    return new SceneCulling(scene, match.pvs, level, options, release);
  } catch (error) {
    release();
    throw error;
  } finally {
    signal?.removeEventListener('abort', cancel);
    scene.onDisposeObservable.remove(onDispose);
  }
}

async function findBake(level: LevelMesh[], options: CullingOptions): Promise<{ pvs: Pvs; isOwnBake: boolean }> {
  if (options.pvs) return { pvs: options.pvs, isOwnBake: false };
  const plan = planBake(
    level.flatMap((entry) => entry.partsToBake()),
    options,
  );
  const pvs = await loadOrBakePlan(plan, options, (file) => adoptBake(file, partsOf(level), plan, options));
  return { pvs, isOwnBake: pvs.sourceHash === plan.sourceHash };
}

function partsOf(level: LevelMesh[]): LevelPart[] {
  return level.flatMap(({ parts }) => parts);
}
