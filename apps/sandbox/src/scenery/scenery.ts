import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Plane } from '@babylonjs/core/Maths/math.plane.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createSkyBox, type SkyBox } from '@engine/render-babylon';
import { COLORS } from '../models/parts';
import { createLand, createLandMaterial } from './land';
import { createSea } from './sea';
import { createBeachObjects, createFrame, createWinterObjects } from './surroundings';

const WEATHERS = {
  noon: {
    daylight: 1,
    clouds: 0.45,
    sun: [-0.72, 0.55, 0.3],
    sunlight: '#dcc8a4',
    skylight: '#8791a3',
    land: COLORS.sand,
  },
  evening: {
    daylight: 0.5,
    clouds: 0.5,
    sun: [-0.8, 0.5, 0.35],
    sunlight: '#ffdba6',
    skylight: '#a39bb0',
    land: COLORS.sand,
  },
  winter: {
    daylight: 0.9,
    clouds: 0.6,
    sun: [-0.75, 0.45, 0.35],
    sunlight: '#d9c49c',
    skylight: '#8c9dc2',
    land: '#fbfdff',
  },
};
export type Weather = keyof typeof WEATHERS;

/** Half the width of the square that gets shadows. */
const SHADOW_REACH = 5;

/** All that is round the sand: light, sky, land, sea and the box. */
export class Scenery {
  /** For what is in the box, which the cut-away cuts. */
  private readonly inside: StandardMaterial;
  private readonly outside: StandardMaterial;
  private readonly landMaterial: StandardMaterial;
  private readonly sun: DirectionalLight;
  private readonly skylight: HemisphericLight;
  private readonly shadows: ShadowGenerator;
  private readonly sky: SkyBox;
  private readonly sea: Mesh;
  private readonly seaLight = new Color3();
  private surroundings: Mesh[] = [];
  private weather: Weather | undefined;

  constructor(private readonly scene: Scene) {
    this.sky = createSkyBox(scene);
    scene.fogMode = Scene.FOGMODE_LINEAR;
    [scene.fogStart, scene.fogEnd, scene.fogColor] = [12, 90, this.sky.horizonColor];
    this.skylight = new HemisphericLight('sky', Vector3.Up(), scene);
    this.skylight.specular.setAll(0);
    this.sun = new DirectionalLight('sun', Vector3.Down(), scene);
    this.sun.shadowFrustumSize = 2 * SHADOW_REACH;
    [this.sun.shadowMinZ, this.sun.shadowMaxZ] = [0, 4 * SHADOW_REACH];
    // A filtered map: its soft edge suits sand.
    this.shadows = new ShadowGenerator(2048, this.sun);
    this.shadows.usePercentageCloserFiltering = true;
    this.shadows.filteringQuality = ShadowGenerator.QUALITY_HIGH;
    [this.shadows.bias, this.shadows.normalBias] = [0.0012, 0.012];

    [this.inside, this.outside] = ['inside', 'outside'].map((name) => {
      const material = new StandardMaterial(name, scene);
      material.specularColor.setAll(0.12);
      material.specularPower = 24;
      material.backFaceCulling = false;
      return material;
    });
    this.landMaterial = createLandMaterial(scene);
    this.sea = createSea(scene, this.sky.horizonColor, this.seaLight);
    this.addToScene(createFrame());
  }

  /** Gives a model its material and its shadow. */
  addToScene(mesh: Mesh, material = this.inside): Mesh {
    mesh.material = material;
    // The map is too coarse at its edges for what stands there to shade itself cleanly.
    mesh.receiveShadows = material === this.inside;
    this.shadows.addShadowCaster(mesh, false);
    return mesh;
  }

  /** Hides the part of the box and its toys that lies beyond this z. */
  cutAt(z: number | undefined): void {
    this.inside.clipPlane = z === undefined ? null : new Plane(0, 0, 1, -z);
  }

  setWeather(weather: Weather): void {
    const { daylight, clouds, sun, sunlight, skylight, land } = WEATHERS[weather];
    const toSun = Vector3.FromArray(sun).normalize();
    Object.assign(this.sky, { daylight, clouds, sun: toSun });
    this.sun.direction = toSun.negate();
    this.sun.position = toSun.scale(2 * SHADOW_REACH);
    this.sun.diffuse = Color3.FromHexString(sunlight);
    this.skylight.diffuse = Color3.FromHexString(skylight);
    this.landMaterial.diffuseColor = Color3.FromHexString(land);
    this.skylight.groundColor = this.landMaterial.diffuseColor.scale(0.65);
    this.seaLight.fromHexString(weather === 'evening' ? '#f0bfb8' : '#ffffff');

    const hasSea = weather !== 'winter';
    if (!this.weather || hasSea !== (this.weather !== 'winter')) {
      for (const mesh of this.surroundings) mesh.dispose();
      const models = hasSea ? createBeachObjects() : createWinterObjects();
      this.surroundings = [createLand(this.scene, this.landMaterial, hasSea), this.addToScene(models, this.outside)];
      this.sea.setEnabled(hasSea);
    }
    this.weather = weather;
  }
}
