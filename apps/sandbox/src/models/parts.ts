import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Quaternion, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateCylinder } from '@babylonjs/core/Meshes/Builders/cylinderBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { EngineStore } from '@babylonjs/core/Engines/engineStore.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { AttributedMesh } from '@engine/math';
import { meshFromTriangles } from '@engine/render-babylon';
import type { Triple } from './sculpt';

// Models are put together from parts with vertex colours, so that one material draws them all. They face -Z.

/** A hex colour, or one that depends on a vertex's place in its part. */
export type Paint = string | ((x: number, y: number, z: number) => string | Color3);

export const COLORS = {
  coral: '#f2593a',
  yellow: '#ffc53d',
  teal: '#19b3ab',
  blue: '#2f7fe0',
  white: '#fffaf0',
  wood: '#c08d58',
  skin: '#eeb08a',
  dark: '#33302f',
  sand: '#ecd2a0',
  steel: '#c5ced6',
};

export function paint(mesh: Mesh, colour: Paint): Mesh {
  const positions = mesh.getVerticesData('position') ?? [];
  const colors = new Float32Array((positions.length / 3) * 4).fill(1);
  const plain = typeof colour === 'string' ? Color3.FromHexString(colour) : undefined;
  for (let i = 0; i < positions.length / 3; i++) {
    const here =
      typeof colour === 'string' ? plain : colour(positions[3 * i], positions[3 * i + 1], positions[3 * i + 2]);
    (typeof here === 'string' ? Color3.FromHexString(here) : here)?.toArray(colors, 4 * i);
  }
  mesh.setVerticesData('color', colors);
  mesh.removeVerticesData('uv');
  return mesh;
}

/** A part from plain triangles, in the page's one scene. */
export function fromTriangles(triangles: AttributedMesh): Mesh {
  return meshFromTriangles(EngineStore.LastCreatedScene as Scene, { ...triangles, creaseDegrees: 180 });
}

export function place(mesh: Mesh, position: Triple, rotation: Triple = [0, 0, 0], scale = 1): Mesh {
  mesh.position.set(...position);
  mesh.rotation.set(...rotation);
  mesh.scaling.scaleInPlace(scale);
  return mesh;
}

export function join(...parts: Mesh[]): Mesh {
  return Mesh.MergeMeshes(parts, true, true) as Mesh;
}

export function block(
  colour: Paint,
  [width, height, depth]: Triple,
  position: Triple = [0, 0, 0],
  rotation?: Triple,
): Mesh {
  return place(paint(CreateBox('block', { width, height, depth }), colour), position, rotation);
}

export function ball(colour: Paint, radii: number | Triple, position: Triple = [0, 0, 0], segments = 10): Mesh {
  const [diameterX, diameterY, diameterZ] = (typeof radii === 'number' ? [radii, radii, radii] : radii).map(
    (r) => 2 * r,
  );
  return place(paint(CreateSphere('ball', { diameterX, diameterY, diameterZ, segments }), colour), position);
}

export function rod(colour: Paint, from: Triple, to: Triple, radius: number, endRadius = radius, sides = 14): Mesh {
  const [a, b] = [new Vector3(...from), new Vector3(...to)];
  const size = { height: Vector3.Distance(a, b), diameterBottom: 2 * radius, diameterTop: 2 * endRadius };
  const mesh = paint(CreateCylinder('rod', { ...size, tessellation: sides }), colour);
  mesh.position = Vector3.Center(a, b);
  mesh.rotationQuaternion = Quaternion.FromUnitVectorsToRef(Vector3.Up(), b.subtract(a).normalize(), new Quaternion());
  return mesh;
}

/**
 * Spins a profile of radii and heights about Y; going up the outside makes it face outward. A repeated point makes a
 * sharp edge. With several colours, it is striped like a beach ball.
 */
export function turn(colours: string[], profile: (readonly [number, number])[], sides = 24): Mesh {
  const stripes = colours.length;
  const steps = Math.ceil(sides / stripes);
  const stripe = (colour: string, index: number): Mesh => {
    const positions: number[] = [];
    const normals: number[] = [];
    const indices: number[] = [];
    profile.forEach(([radius, y], row) => {
      const [before, after] = [profile[row - 1] ?? profile[row], profile[row + 1] ?? profile[row]];
      const [out, up] = [after[1] - before[1], before[0] - after[0]];
      const length = Math.hypot(out, up);
      for (let step = 0; step <= steps; step++) {
        const angle = (2 * Math.PI * ((index * steps + step) % (stripes * steps))) / (stripes * steps);
        const i = positions.length / 3;
        positions.push(radius * Math.sin(angle), y, radius * Math.cos(angle));
        normals.push((out / length) * Math.sin(angle), up / length, (out / length) * Math.cos(angle));
        if (row > 0 && step > 0) indices.push(i - steps - 2, i - steps - 1, i, i - steps - 2, i, i - 1);
      }
    });
    return paint(fromTriangles({ positions, indices, attributes: { normals } }), colour);
  };
  return join(...colours.map(stripe));
}

export function repeat<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}
