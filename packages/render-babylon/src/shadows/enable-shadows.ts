import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { AbstractMesh } from '@babylonjs/core/Meshes/abstractMesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError } from '@engine/math';
import { checkChoice, checkCount, checkPoint, checkRange, invalidArgument } from '@engine/math/check';
import { unsupportedBabylon } from '@engine/scene-reader/internals';
import { findChangedRenderingParts } from '@engine/scene-reader/internals/rendering';
import { SPOT_LIGHT } from '../babylon-constants';
import { MAX_LIGHTS } from './lighting/table-layout';
import type { BuiltInShadowMethod, ShadowCulling, ShadowSettings } from './options';
import { BrightnessMeter } from './query/brightness';
import { ShadowRenderer } from './shadow-renderer';
import type { ShadowOptions, Shadows } from './shadows';

const METHODS: BuiltInShadowMethod[] = ['auto', 'maps', 'volumes'];
const NO_OPTIONS = {};

const shadowed = new WeakSet<Scene>();

/**
 * Gives the scene's point, spot and directional lights shadows, on the meshes that have `receiveShadows`.
 * Lights and meshes that are added later join in. A light with `shadowEnabled` off shines without shadows.
 * @example enableShadows(scene);
 * @example enableShadows(scene, { receives: () => true, casts: (mesh) => mesh !== ground, softness: 0.05 });
 */
export function enableShadows(scene: Scene, options: ShadowOptions = {}): Shadows {
  const settings = readOptions(options);
  checkScene(scene);
  const renderer = new ShadowRenderer(scene, settings);
  const meter = new BrightnessMeter(scene, renderer.survey);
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
      settings.softness = checkRange('softness', width, 0);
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
      renderer.records.setCasting(mesh, casting);
    },
    setStandIn(mesh, standIn, figure = mesh) {
      checkAlive();
      checkIsMesh(mesh);
      if (standIn && (standIn === mesh || standIn.isAnInstance || !standIn.geometry)) {
        throw invalidArgument('The stand-in', standIn.name, 'another mesh, which has vertices and is not an instance');
      }
      renderer.records.setStandIn(mesh, standIn ?? undefined, figure);
    },
    setMethod(light, method) {
      checkAlive();
      if (!(light?.getTypeID?.() <= SPOT_LIGHT))
        throw invalidArgument('The light', light?.name, 'a point, spot or directional light');
      if (typeof method !== 'function' && !METHODS.includes(method)) {
        throw invalidArgument(
          'The method',
          method,
          "'auto', 'maps', 'volumes', shadowMaps() or a function of your own",
        );
      }
      renderer.methods.set(light, method);
    },
    brightnessAt(point, where = NO_OPTIONS) {
      checkAlive();
      checkPoint('The point', point);
      if (where.normal) checkPoint('normal', where.normal);
      if (renderer.survey.time === 0) renderer.read(null);
      return meter.measure(point, where);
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
  if (typeof scene?.getEngine !== 'function' || scene.isDisposed)
    throw invalidArgument('The scene', scene, 'a live Babylon Scene');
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
      'Shadows need WebGL2 or WebGPU, and this engine is WebGL1 or a NullEngine. ' +
        "Create it without disableWebGL2Support, or use Babylon's ShadowGenerator on this device.",
    );
  }
  const changed = findChangedRenderingParts(scene);
  if (changed.length > 0) throw unsupportedBabylon(engine, 'Shadows', changed);
}

function readOptions(options: ShadowOptions): ShadowSettings {
  const { casts, receives, culling, maxLights = MAX_LIGHTS, maxShadowedLights = 16 } = options;
  const { fadeSeconds = 0.25, softness = 0, method = 'auto', mapMegabytes = isHandheld() ? 64 : 256 } = options;
  checkCulling(culling);
  for (const [name, rule] of Object.entries({ casts, receives })) {
    if (rule !== undefined && typeof rule !== 'function')
      throw invalidArgument(name, rule, 'a function from a mesh to true or false');
  }
  return {
    casts,
    receives,
    culling,
    maxLights: checkCount('maxLights', maxLights, 1, MAX_LIGHTS),
    maxShadowedLights: checkCount('maxShadowedLights', maxShadowedLights, 0, MAX_LIGHTS),
    fadeSeconds: checkRange('fadeSeconds', fadeSeconds, 0),
    softness: checkRange('softness', softness, 0),
    method: checkChoice('method', method, METHODS),
    mapMegabytes: checkRange('mapMegabytes', mapMegabytes, 32, 2048),
    debug: null,
  };
}

/** Phones, tablets and headsets share a little memory between the page and the GPU. */
function isHandheld(): boolean {
  const { navigator, matchMedia } = globalThis as Partial<typeof globalThis>;
  return (
    /Mobile|Android|OculusBrowser/.test(navigator?.userAgent ?? '') ||
    matchMedia?.('(pointer: coarse)').matches === true
  );
}

function checkIsMesh(mesh: AbstractMesh): void {
  if (!mesh?.getLOD)
    throw invalidArgument('The mesh', mesh?.name, 'a Mesh or an instance; for a model, each of its child meshes');
}

function checkCulling(culling: ShadowCulling | undefined): void {
  if (culling && !(typeof culling.isLightVisible === 'function' && typeof culling.isShadowVisible === 'function')) {
    throw invalidArgument('culling', culling, 'an object with isLightVisible and isShadowVisible');
  }
}
