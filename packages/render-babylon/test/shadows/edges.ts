// What shadows look like at their edges, measured on a floor that is seen from straight above.
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreatePlane } from '@babylonjs/core/Meshes/Builders/planeBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { createRandom } from '@engine/math';
import { enableShadows, type ShadowOptions } from '@engine/render-babylon';
import type { Yard } from './cases';
import { countDifferences } from './check';
import { capture, mean, photograph } from './page-tools';

const HALF_WIDTH = 3;
const [RED, BLUE] = [0, 2];

/** Gives a function that reads from a picture the share of one light that reaches a point of the floor. */
async function lookDown({ scene, camera, material }: Yard) {
  scene.lights[3].dispose();
  Object.assign(material, { specularColor: Color3.Black() });
  Object.assign(camera, { mode: 1, orthoLeft: -HALF_WIDTH, orthoRight: HALF_WIDTH, orthoTop: 2, orthoBottom: -2 });
  camera.position.set(0, 10, 0);
  camera.rotation.set(Math.PI / 2, 0, 0);
  const on = await photograph(scene);
  const [width, height] = [scene.getEngine().getRenderWidth(), scene.getEngine().getRenderHeight()];
  const pixel = (2 * HALF_WIDTH) / width;
  const share = (picture: Uint8ClampedArray, channel: number, x: number, z: number): number => {
    const at = 4 * (Math.floor(height / 2 - z / pixel) * width + Math.floor(width / 2 + x / pixel)) + channel;
    return picture[at] / on[at];
  };
  return { pixel, share };
}

/** It casts, but the camera does not draw it. */
function hide(mesh: Mesh): Mesh {
  return Object.assign(mesh, { layerMask: 0 });
}

/** A wall of no thickness along x, from `left` to `right`. */
function addWall(yard: Yard, left: number, right: number, height: number, z: number): Mesh {
  return hide(
    yard.add(CreatePlane('wall', { width: right - left, height }, yard.scene), [(left + right) / 2, height / 2, z]),
  );
}

const range = (count: number, from: number, step: number): number[] =>
  Array.from({ length: count }, (_, i) => from + i * step);
const sum = (values: number[]): number => values.reduce((a, b) => a + b, 0);

export const EDGES = {
  /**
   * A wall ends at x = 0, straight in front of a lamp and a sun. Across the edge of a disc's shadow, of half width r,
   * lit × (1 - lit) adds up to r × 128 / 45π².
   */
  async penumbra(yard: Yard) {
    const [lamp, , sun] = yard.lights;
    Object.assign(lamp, { radius: 0.4, range: 30 }).position.set(0, 4, -6);
    Object.assign(sun, { radius: 0.08 }).direction.set(0, -1, 1);
    const { pixel, share } = await lookDown(yard);
    addWall(yard, -9, 0, 9, -2);
    enableShadows(yard.scene);
    const picture = await photograph(yard.scene);
    const distances = [0.15, 1.8, 3.6];
    return [RED, BLUE].map((channel) => {
      const across = (x: number, distance: number): number =>
        sum(range(5, -2, 1).map((k) => share(picture, channel, x, distance - 2 + k * pixel))) / 5;
      const widths = distances.map((distance) => {
        const blur = sum(range(40, -19.5 * pixel, pixel).map((x) => across(x, distance) * (1 - across(x, distance))));
        return (blur * pixel * 45 * Math.PI ** 2) / 128;
      });
      const expected = distances.map((distance) =>
        channel === RED ? (0.4 * distance) / 4 : 0.08 * Math.SQRT2 * distance,
      );
      return { widths, expected, middle: sum(range(40, -19.5 * pixel, pixel).map((x) => across(x, 3.6))) / 40 };
    });
  },

  /**
   * A slope far from the origin, where floats are coarse, under lights that skim it. A pixel spans 2 mm, as on a large
   * screen. Nothing is above the slope, so this counts the bytes that the shadows change.
   */
  async distantSlope(yard: Yard, { distance = 0, isCurved = false }) {
    const { scene, camera, floor, lights } = yard;
    const place = new TransformNode('place', scene);
    place.position.set(distance, distance / 10, -distance);
    place.rotation.set(0.3, 0.5, 0.2);
    if (isCurved) {
      const positions = floor.getVerticesData('position') ?? [];
      floor.setVerticesData(
        'normal',
        positions.map((value, i) => (i % 3 === 1 ? 1 : value / 100 + 0.02)),
      );
    }
    for (const node of [camera, floor, ...lights]) node.parent = place;
    camera.position.set(0, 1.6, -1);
    camera.setTarget(Vector3.Zero());
    camera.fov = 0.12;
    lights[0].position.set(10, 1, 3);
    lights[2].direction.set(-0.6, -0.1, 0.8);
    Object.assign(lights[0], { range: 60, intensity: 5 });
    lights[2].intensity = 5;
    const before = await photograph(scene);
    enableShadows(scene);
    return {
      lit: Math.min(mean(before, RED), mean(before, BLUE)),
      changed: countDifferences(before, await photograph(scene), 3),
    };
  },

  /** Slopes at seeded angles, half a metre under a lamp that reaches far. Gives the bytes that the shadows change. */
  async nearSlopes(yard: Yard) {
    const { scene, camera, floor, lights } = yard;
    const random = createRandom(1);
    const place = new TransformNode('place', scene);
    for (const node of [camera, floor, ...lights]) node.parent = place;
    camera.position.set(0, 2, -3);
    camera.setTarget(Vector3.Zero());
    Object.assign(lights[0], { range: 200 }).position.set(0, 0.5, 0);
    const changed = [];
    for (let slope = 0; slope < 6; slope++) {
      place.rotation.set(7 * random(), 7 * random(), 7 * random());
      const before = await photograph(scene);
      const shadows = enableShadows(scene);
      changed.push(mean(before, RED) > 20 ? countDifferences(before, await photograph(scene), 3) : NaN);
      shadows.dispose();
    }
    return changed;
  },

  /**
   * The bytes that the shadows change on a bare ground of two triangles. SwiftShader rounds corners before it clips, which
   * leaves specks at some other sizes above 300 m. Mesa leaves none at any.
   */
  async vastGround({ scene, floor, lights }: Yard) {
    Object.assign(lights[0], { range: 8, intensity: 8 });
    const changed = [];
    for (const metres of [100, 300, 1150, 1300]) {
      floor.scaling.setAll(metres / 30);
      const before = await photograph(scene);
      const shadows = enableShadows(scene);
      changed.push(mean(before, RED) > 20 ? countDifferences(before, await photograph(scene), 3) : NaN);
      shadows.dispose();
    }
    return changed;
  },

  /** The share of rows in which a slanting edge has a pixel in between; the light just behind a wall; and specks in front. */
  async sharpEdges(yard: Yard, options: ShadowOptions) {
    yard.lights[2].direction.set(0.13, -0.6, 1);
    const { pixel, share } = await lookDown(yard);
    addWall(yard, -9, 0, 9, -1);
    enableShadows(yard.scene, options);
    const picture = await photograph(yard.scene);
    const isBetween = (value: number): boolean => value > 0.1 && value < 0.9;
    const rows = range(60, -0.5, pixel).filter((z) =>
      range(30, -0.3, pixel).some((x) => isBetween(share(picture, BLUE, x, z))),
    );
    const xs = range(60, -2.5, pixel);
    return {
      partlyLit: rows.length / 60,
      gap: sum(xs.map((x) => share(picture, BLUE, x, -1 + 1.5 * pixel))) / xs.length,
      acne: xs.filter((x) => range(20, -1.9, pixel).some((z) => share(picture, BLUE, x, z) < 0.98)).length,
    };
  },

  /** The light under a box at each visibility. */
  async fadingCaster(yard: Yard) {
    yard.lights[2].direction.set(0, -1, 0);
    const { share } = await lookDown(yard);
    const box = hide(yard.box([0, 2, 0]));
    enableShadows(yard.scene);
    await photograph(yard.scene);
    return [1, 0.95, 0.5, 0.25, 0].map((visibility) => {
      box.visibility = visibility;
      return share(capture(yard.scene), BLUE, 0, 0);
    });
  },

  /** A lone convex ball should look as it does with no shadows. This counts the values that do not. */
  async facets(yard: Yard) {
    yard.floor.dispose();
    Object.assign(yard.material, { specularColor: Color3.Black() });
    yard.add(CreateSphere('ball', { diameter: 7, segments: 2 }, yard.scene), [0, 0.5, 0]).rotation.set(0.3, 0.2, 0.5);
    for (const light of yard.lights.slice(0, 2)) light.position.scaleInPlace(1.5);
    const plain = await photograph(yard.scene);
    const wrong = { maps: 0, volumes: 0 };
    for (const method of ['maps', 'volumes'] as const) {
      const shadows = enableShadows(yard.scene, { method });
      wrong[method] = countDifferences(plain, await photograph(yard.scene), 8);
      shadows.dispose();
    }
    return wrong;
  },
};
