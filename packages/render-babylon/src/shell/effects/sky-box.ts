import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import { Vector3, Vector4 } from '@babylonjs/core/Maths/math.vector.pure.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.pure.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError, type Vec3Like } from '@engine/math';
import { checkFinite } from '@engine/math/check';
import { createCloudMap } from './cloud-map';
import { effectTime } from './effect-time';
import { createShaderMaterial } from './shader-material';
import { SKY_SHADER } from './sky-shader';

/** The settings of a sky. All can be changed while it is shown. */
export interface SkySettings {
  /** From 1 for noon, through dusk near 0.4, to 0 for a starry night. @defaultValue 1 */
  daylight: number;
  /** Cloud cover, from 0 to 1. @defaultValue 0.5 */
  clouds: number;
  /** How fast the clouds drift; 0 holds them. @defaultValue 1 */
  wind: number;
  /** The direction toward the sun, which is the moon at night. @defaultValue high in the sky */
  sun: Vec3Like;
}

/** Options of {@link createSkyBox}. */
export interface SkyBoxOptions extends Partial<SkySettings> {
  /** A cube texture to show in place of the generated sky. `daylight` dims it. */
  texture?: BaseTexture;
  /** Chooses the clouds' shapes. @defaultValue 1 */
  seed?: number;
}

/** A sky that follows the camera. */
export interface SkyBox extends SkySettings {
  /** The box. */
  readonly mesh: Mesh;
  /** The colour at and below the horizon, kept up to date: `scene.fogColor = sky.horizonColor` blends the distance in. */
  readonly horizonColor: Color3;
  /** Removes the sky. Disposing of the scene does so too. */
  dispose(): void;
}

/** Each colour at night, at dusk and by day. */
const PALETTE = {
  zenith: ['#040818', '#2c3f78', '#3a7bd5'],
  horizon: ['#111a33', '#e89a6c', '#cfe4f4'],
  cloudColor: ['#1e2740', '#f0b498', '#ffffff'],
  sunColor: ['#59627a', '#ffb070', '#fff2d0'],
};
const DUSK = 0.4;
/** Widths of the cloud map that pass in a second, at a wind of 1. */
const DRIFT = 0.0015;

/**
 * Surrounds the scene with a sky of drifting clouds, sun and stars. It needs no image files.
 * @example createSkyBox(scene);
 * @example createSkyBox(scene, { texture: new CubeTexture('sky/dawn', scene) });
 */
export function createSkyBox(scene: Scene, options: SkyBoxOptions = {}): SkyBox {
  const { daylight = 1, clouds = 0.5, wind = 1, sun = { x: -0.4, y: 0.7, z: -0.6 }, texture, seed = 1 } = options;
  for (const [name, value] of Object.entries({ daylight, clouds, wind })) checkFinite(name, value);
  if (texture && !texture.isCube) {
    throw new EngineError('BAD_OPTION', 'A sky box needs six faces, and this texture is flat. Pass a CubeTexture.');
  }
  const material = createShaderMaterial('sky', scene, SKY_SHADER, {
    attributes: ['position'],
    uniforms: ['viewProjection', 'farDepth', 'toLinear', 'sun', 'weather', ...Object.keys(PALETTE)],
    samplers: [texture ? 'picture' : 'cloudMap'],
    defines: texture ? ['#define PICTURE'] : [],
    needAlphaTesting: true, // Puts it after the opaque meshes, so that it shades only the pixels that they leave.
  });
  const cloudMap = texture ? undefined : createCloudMap(scene, seed);
  material.setTexture(texture ? 'picture' : 'cloudMap', texture ?? (cloudMap as BaseTexture));
  const ramps = Object.entries(PALETTE).map(([name, stops]) => {
    const color = new Color3();
    material.setColor3(name, color);
    return { color, stops: stops.map((stop) => Color3.FromHexString(stop)) };
  });
  const [, horizon, , sunlight] = ramps;
  const toSun = new Vector3();
  const weather = new Vector4();
  material.setVector3('sun', toSun).setVector4('weather', weather);

  const mesh = CreateBox('sky', { size: 2 }, scene);
  mesh.material = material;
  mesh.infiniteDistance = mesh.alwaysSelectAsActiveMesh = true;
  mesh.isPickable = mesh.applyFog = false;
  const sky: SkyBox = { mesh, horizonColor: horizon.color, daylight, clouds, wind, sun, dispose: () => mesh.dispose() };

  const refresh = (): void => {
    const engine = scene.getEngine();
    const light = Math.min(1, Math.max(0, sky.daylight));
    const stop = light < DUSK ? 0 : 1;
    const blend = light < DUSK ? (light / DUSK) ** 2 : Math.min(1, (1.5 * (light - DUSK)) / (1 - DUSK));
    for (let i = 0; i < ramps.length; i++) {
      Color3.LerpToRef(ramps[i].stops[stop], ramps[i].stops[stop + 1], blend, ramps[i].color);
    }
    if (texture) sunlight.color.setAll(light);
    toSun.set(sky.sun.x, sky.sun.y, sky.sun.z).normalize();
    const drift = (weather.y + DRIFT * sky.wind * effectTime(scene)) % 1;
    weather.set(sky.clouds, drift, Math.max(0, 1 - light / DUSK), 1.5);
    const reversedFar = engine.isNDCHalfZRange ? 1e-9 : -0.9999999;
    material.setFloat('farDepth', engine.useReverseDepthBuffer ? reversedFar : 0.9999999);
    material.setFloat('toLinear', scene.imageProcessingConfiguration.applyByPostProcess ? 1 : 0);
  };
  const observer = scene.onBeforeRenderObservable.add(refresh);
  mesh.onDisposeObservable.addOnce(() => {
    observer.remove();
    material.dispose();
    cloudMap?.dispose();
  });
  refresh();
  return sky;
}
