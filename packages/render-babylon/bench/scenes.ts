import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { CreateTorusKnot } from '@babylonjs/core/Meshes/Builders/torusKnotBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { createRandom } from '@engine/math';
import { mazeMesh } from '@engine/test-kit/maze';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 as ThreeVector } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import type { PosedScene } from '../test/shadows/kit-scenes';
import { createFlatMesh, createMatte, createScene, type Triple } from '../test/shadows/page-tools';

export interface MazeOptions {
  lights: number;
  /** Which player's start the camera looks from. */
  view?: number;
  /** Adds a knot of 100,000 triangles. */
  dense?: boolean;
  /** Adds this many moving balls of 256 triangles. */
  movers?: number;
}

const LIGHT_RANGE = 10;

const maze = mazeMesh({ seed: 1 });
const tree = new MeshBVH(
  new BufferGeometry()
    .setAttribute('position', new BufferAttribute(maze.positions, 3))
    .setIndex(new BufferAttribute(maze.indices.slice(), 1)),
);

function clearance(from: Vector3, direction: Vector3): number {
  return (
    tree.raycastFirst(new Ray(new ThreeVector().copy(from), new ThreeVector().copy(direction)), DoubleSide)?.distance ??
    0
  );
}

/** A third-person camera at a place in the maze, looking down its longest corridor, and open places ahead of it. */
function findPlaces(view: number, count: number): { eye: Triple; target: Triple; places: Vector3[] } {
  const random = createRandom(view + 1);
  const { min, max } = maze.bounds;
  const isOpen = (at: Vector3): boolean =>
    (tree.closestPointToPoint(new ThreeVector().copy(at))?.distance ?? 0) > 0.8 && clearance(at, Vector3.Up()) === 0;
  const pick = (accept: (at: Vector3) => boolean): Vector3 => {
    for (;;) {
      const at = new Vector3(min.x + random() * (max.x - min.x), 1.2, min.z + random() * (max.z - min.z));
      if (accept(at) && isOpen(at)) return at;
    }
  };
  const ways = [Vector3.Right(), Vector3.Left(), Vector3.Forward(), Vector3.Backward()];
  const feet = pick((at) => ways.some((way) => clearance(at, way) > 14));
  const ahead = ways.reduce((a, b) => (clearance(feet, a) >= clearance(feet, b) ? a : b));
  const eye = feet.add(new Vector3(0, 1.1, 0));
  const target = feet.add(ahead.scale(6));
  // Every light is within 45 degrees of the view and 3 to 20 m away, so neither method can cull it.
  const places = Array.from({ length: count }, (_, index) =>
    pick((at) => {
      const offset = at.subtract(feet);
      const distance = offset.length();
      const isAhead = distance > 3 && distance < 20 && offset.dot(ahead) > 0.7 * distance;
      return isAhead && (index % 2 === 1 || clearance(feet, offset.normalize()) > distance);
    }),
  );
  return { eye: eye.asArray(), target: target.asArray(), places };
}

/** The game's maze as one mesh, under point lights that circle in its corridors. Every other light is in plain sight. */
export function createMazeScene(
  engine: AbstractEngine,
  { lights: count, view = 0, dense, movers = 0 }: MazeOptions,
): PosedScene {
  const { eye, target, places } = findPlaces(view, count + movers);
  const scene = createScene(engine, eye, target);
  const material = createMatte(scene);
  material.maxSimultaneousLights = count + 1;
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.1;
  createFlatMesh(scene, maze);
  const lights = places.slice(0, count).map((place, index) => {
    const light = new PointLight('flare', place.clone(), scene);
    light.diffuse = Color3.FromHSV((index * 137) % 360, 0.5, 1);
    light.intensity = 0.6;
    light.range = LIGHT_RANGE;
    return light;
  });
  const moving: Mesh[] = places.slice(count).map(() => CreateSphere('ball', { diameter: 0.4, segments: 6 }, scene));
  if (dense) {
    const knot = CreateTorusKnot(
      'knot',
      { radius: 0.45, tube: 0.13, radialSegments: 1000, tubularSegments: 50 },
      scene,
    );
    knot.position.set(...target);
  }
  for (const mesh of scene.meshes) Object.assign(mesh, { material, receiveShadows: true });
  const bodies = [...lights, ...moving];
  const pose = (frame: number): void => {
    for (let i = 0; i < bodies.length; i++) {
      const angle = frame * 0.1 + i;
      bodies[i].position.set(
        places[i].x + 0.5 * Math.cos(angle),
        i < count ? 1.2 : 0.6,
        places[i].z + 0.5 * Math.sin(angle),
      );
    }
  };
  pose(0);
  return { scene, lights, pose };
}
