import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import { clamp } from '@engine/math';
import { createSkyBox, type SkyBox } from '@engine/render-babylon';
import { TO_SUN } from '../../sim';

/** The level of light at which the sky is reddest. */
const DUSK = 0.4;

/** Each light's colour at night, at dusk and by day. */
const ramp = (...stops: [number, number, number][]): Color3[] => stops.map((stop) => Color3.FromArray(stop));
const SUN = ramp([0.08, 0.11, 0.19], [0.5, 0.3, 0.16], [0.62, 0.52, 0.33]);
const FROM_ABOVE = ramp([0.16, 0.19, 0.36], [0.42, 0.38, 0.5], [0.66, 0.71, 0.86]);
const FROM_BELOW = ramp([0.1, 0.12, 0.22], [0.3, 0.26, 0.3], [0.7, 0.7, 0.62]);

/** The sky, the sun or moon, and the ambient light, all set by one level. */
export class Daylight {
  /** From 0 at night to 1 by day. */
  level = 1;
  readonly sun: DirectionalLight;
  private readonly ambient: HemisphericLight;
  private readonly sky: SkyBox;

  constructor(scene: Scene) {
    this.sky = createSkyBox(scene, { sun: TO_SUN, clouds: 0.55 });
    this.sun = new DirectionalLight('sun', new Vector3(-TO_SUN.x, -TO_SUN.y, -TO_SUN.z), scene);
    this.sun.specular = this.sun.diffuse;
    // Tilted, so that walls which the sun cannot reach still differ in shade.
    this.ambient = new HemisphericLight('ambient', new Vector3(-0.25, 1, 0.45), scene);
    this.ambient.specular = this.ambient.diffuse;
    scene.fogMode = Scene.FOGMODE_EXP2;
    scene.fogDensity = 0.0075;
    scene.fogColor = this.sky.horizonColor;
  }

  set(level: number): void {
    this.sky.daylight = this.level = clamp(level, 0, 1);
    const stop = this.level < DUSK ? 0 : 1;
    const share = stop === 0 ? this.level / DUSK : (this.level - DUSK) / (1 - DUSK);
    Color3.LerpToRef(SUN[stop], SUN[stop + 1], share, this.sun.diffuse);
    Color3.LerpToRef(FROM_ABOVE[stop], FROM_ABOVE[stop + 1], share, this.ambient.diffuse);
    Color3.LerpToRef(FROM_BELOW[stop], FROM_BELOW[stop + 1], share, this.ambient.groundColor);
  }
}
