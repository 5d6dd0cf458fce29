import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError } from '@engine/math';
import { checkChoice, checkCount, refuse } from '../check-option';
import { MAX_LIGHTS } from './lighting/light-loop';
import { SPOT } from './lighting/light-state';
import type { ShadowCulling } from './plan/layer-plan';
import { ShadowRenderer, type ShadowSettings } from './shadow-renderer';
import type { ShadowOptions, Shadows } from './shadows';

const shadowed = new WeakSet<Scene>();

/**
 * Gives the scene's point, spot and directional lights exact shadows, on the meshes that have `receiveShadows`.
 * Lights and meshes that are added later join in. A light with `shadowEnabled` off shines without shadows.
 * @example enableShadows(scene);
 * @example enableShadows(scene, { receives: () => true, casts: (mesh) => mesh !== ground, softness: 0.05 });
 */
export function enableShadows(scene: Scene, options: ShadowOptions = {}): Shadows {
  const { casts, receives, maxLights = MAX_LIGHTS, maxShadowedLights = 16, fadeSeconds = 0.25, softness = 0 } = options;
  checkScene(scene);
  checkCount('maxLights', maxLights, 1, MAX_LIGHTS);
  checkCount('maxShadowedLights', maxShadowedLights, 0, MAX_LIGHTS);
  checkAmount('fadeSeconds', fadeSeconds);
  checkAmount('softness', softness);
  checkCulling(options.culling);
  for (const [name, rule] of Object.entries({ casts, receives })) {
    if (rule !== undefined && typeof rule !== 'function') refuse(name, rule, 'a function from a mesh to true or false');
  }

  const settings: ShadowSettings = { softness, debug: null, culling: options.culling };
  const renderer = new ShadowRenderer(
    scene,
    { casts, receives },
    { maxLights, maxShadowedLights, fadeSeconds },
    settings,
  );
  let disposed = false;
  const checkAlive = (): void => {
    if (disposed) throw new EngineError('DISPOSED', 'These shadows have been disposed. Call enableShadows again.');
  };
  const shadows: Shadows = {
    stats: renderer.stats,
    get softness() {
      return settings.softness;
    },
    set softness(width) {
      checkAmount('softness', width);
      settings.softness = width;
    },
    get debug() {
      return settings.debug;
    },
    set debug(view) {
      checkChoice('debug', view, ['volumes', 'silhouettes', 'overdraw', null]);
      settings.debug = view;
    },
    get culling() {
      return settings.culling;
    },
    set culling(culling) {
      checkCulling(culling);
      settings.culling = culling;
    },
    setCasting(mesh, casting) {
      checkAlive();
      checkIsMesh(mesh);
      renderer.records.get(mesh).casting = casting;
    },
    setStandIn(mesh, standIn, figure = mesh) {
      checkAlive();
      checkIsMesh(mesh);
      if (standIn && (standIn === mesh || standIn.isAnInstance || !standIn.geometry)) {
        refuse('The stand-in', standIn.name, 'another mesh, which has vertices and is not an instance');
      }
      if (!renderer.programs.includes('figures')) renderer.programs.push('figures', 'sparingVolume');
      renderer.records.setStandIn(mesh, standIn ?? undefined, figure);
    },
    setMethod(light, method) {
      checkAlive();
      if (!(light?.getTypeID?.() <= SPOT)) refuse('The light', light?.name, 'a point, spot or directional light');
      if (method !== 'volumes' && typeof method !== 'function') {
        refuse('The method', method, "'volumes', shadowMaps() or a function of your own");
      }
      renderer.methods.set(light, method === 'volumes' ? undefined : method);
    },
    dispose() {
      if (disposed) return;
      disposed = true;
      shadowed.delete(scene);
      scene.onDisposeObservable.remove(onSceneDisposed);
      renderer.dispose();
    },
  };
  shadowed.add(scene);
  const onSceneDisposed = scene.onDisposeObservable.add(() => shadows.dispose());
  return shadows;
}

function checkScene(scene: Scene): void {
  if (typeof scene?.getEngine !== 'function' || scene.isDisposed) refuse('The scene', scene, 'a live Babylon Scene');
  if (shadowed.has(scene)) {
    throw new EngineError(
      'ALREADY_ENABLED',
      'This scene already has shadows. Keep the first result, or dispose it first.',
    );
  }
  const engine = scene.getEngine();
  if (!engine.isWebGPU && !((engine as ThinEngine).webGLVersion >= 2)) {
    throw new EngineError(
      'UNSUPPORTED_ENGINE',
      'Shadow volumes need WebGL2 or WebGPU, and this engine is WebGL1 or a NullEngine. ' +
        "Create it without disableWebGL2Support, or use Babylon's ShadowGenerator on this device.",
    );
  }
  if (scene.frameGraph) {
    throw new EngineError(
      'UNSUPPORTED_ENGINE',
      "Shadow volumes run in the scene's own camera pass, and this scene uses a frame graph. Set scene.frameGraph to null.",
    );
  }
}

function checkIsMesh(mesh: AbstractMesh): void {
  if (!mesh?.getLOD) refuse('The mesh', mesh?.name, 'a Mesh or an instance; for a model, each of its child meshes');
}

function checkAmount(name: string, value: number): void {
  if (!Number.isFinite(value) || value < 0) refuse(name, value, 'a finite number, 0 or more');
}

function checkCulling(culling: ShadowCulling | undefined): void {
  if (culling && !(typeof culling.isLightVisible === 'function' && typeof culling.isShadowVisible === 'function')) {
    refuse('culling', culling, 'an object with isLightVisible and isShadowVisible');
  }
}
