import { ArcRotateCamera } from '@babylonjs/core/Cameras/arcRotateCamera.js';
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Ray } from '@babylonjs/core/Culling/ray.js';
import { NullEngine } from '@babylonjs/core/Engines/nullEngine.js';
import '@babylonjs/core/Materials/standardMaterial.js';
import { Matrix, Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateSphere } from '@babylonjs/core/Meshes/Builders/sphereBuilder.js';
import '@babylonjs/core/Meshes/instancedMesh.js';
import '@babylonjs/core/Meshes/thinInstanceMesh.js';
import { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.js';
import { buildBsp, createHit, createWorld, createWorldHit, isSolid, measureBsp, raycast } from '@engine/bsp';
import {
  addPartsFromMeshes,
  attachCharacter,
  attachDoor,
  createDecal,
  buildBspFromMeshes,
  collideCamera,
  drawHit,
  drawLeaves,
  sourceOfTriangle,
} from '@engine/bsp/babylon';
import { createRandom, randomDirection } from '@engine/math';
import { expect, test } from 'vitest';
import { codeOf } from './support/errors';
import { box, floor, merge, v } from './support/meshes';

const hit = createHit();
const walled = buildBsp(merge(floor(20, 0, 6), box([2, 0, -9], [3, 9, 9])));
const createScene = (useRightHandedSystem = false) =>
  Object.assign(new Scene(new NullEngine()), { useRightHandedSystem });

test.each([false, true])(
  "rays meet what Babylon's picking meets, from the front (right-handed: %s)",
  (isRightHanded) => {
    const scene = createScene(isRightHanded);
    const mirror = new TransformNode('mirror', scene);
    mirror.scaling.set(-1, 2, 1);
    mirror.rotation.y = 0.7;
    const crate = CreateBox('crate', { size: 2 }, scene);
    crate.position.x = 3;
    crate.parent = mirror;
    const copy = crate.createInstance('copy');
    copy.position.set(0, 2, 0);
    CreateSphere('ball', { diameter: 3, segments: 6 }, scene).position.z = -3;
    const bsp = buildBspFromMeshes(scene.meshes);
    const random = createRandom(1);
    const met = new Set();
    for (let i = 0; i < 300; i++) {
      const ray = new Ray(Vector3.Zero(), randomDirection(random, new Vector3()), 50);
      const picked = scene.pickWithRay(ray);
      expect(raycast(bsp, ray.origin, ray.direction, 50, hit)).toBe(picked.hit);
      if (!picked.hit) continue;
      const { mesh, faceId } = sourceOfTriangle(bsp, hit.triangle);
      expect([mesh.name, faceId, hit.backFace]).toEqual([picked.pickedMesh.name, picked.faceId, false]);
      expect(hit.distance).toBeCloseTo(picked.distance, 4);
      met.add(mesh);
    }
    expect(met.size).toBe(3);
    expect([copy.getAbsolutePosition(), v(0, 0, 0)].map((point) => isSolid(bsp, point))).toEqual([true, false]);
  },
);

test('thin instances count, with layers; skyboxes, lines and disabled meshes do not', () => {
  const scene = createScene();
  const posts = CreateBox('posts', {}, scene);
  scene.getEngine().getCaps().instancedArrays = true;
  posts.thinInstanceAdd([Matrix.Translation(3, 0, 0), Matrix.Translation(0, 0, 3)]);
  CreateBox('sky', { size: 99 }, scene).infiniteDistance = true;
  CreateBox('off', {}, scene).setEnabled(false);
  drawLeaves(walled, scene);
  const bsp = buildBspFromMeshes(scene.meshes, { layerOf: () => 7 });
  expect(bsp.triangleCount).toBe(24);
  expect(raycast(bsp, v(0, 0, 0), v(0, 0, 1), 9, hit) && hit).toMatchObject({ distance: 2.5, layer: 7 });
  expect(sourceOfTriangle(bsp, hit.triangle).thinInstanceIndex).toBe(1);
});

test("a door built relative to its hinge stands where its mesh does, given the hinge's pose", () => {
  const scene = createScene();
  const hinge = new TransformNode('hinge', scene);
  hinge.position.set(4, 0, 0);
  hinge.rotation.y = 0.3;
  hinge.scaling.setAll(2);
  CreateBox('leaf', { width: 0.1 }, scene).parent = hinge;
  const world = createWorld();
  world.add({
    bsp: buildBspFromMeshes(hinge, { relativeTo: hinge }),
    position: hinge.position,
    rotation: hinge.absoluteRotationQuaternion,
  });
  const found = createWorldHit();
  const ray = new Ray(new Vector3(0, 0.2, 0.6), Vector3.Right());
  expect(world.raycast(ray.origin, ray.direction, 9, found) && found.distance).toBeCloseTo(
    scene.pickWithRay(ray).distance,
    4,
  );
});

test("a node moves with collision in the world's space, and setting its position teleports it", () => {
  const scene = createScene();
  const hero = new TransformNode('hero', scene);
  hero.parent = Object.assign(new TransformNode('parent', scene), { position: new Vector3(-1, 0, 0) });
  hero.position.y = 0.9;
  const mover = attachCharacter(hero, walled, { anchorHeight: 0.9 });
  mover.move(new Vector3(9, -1, 1));
  expect(Vector3.Distance(hero.position, new Vector3(2.697, 0.903, 1))).toBeLessThan(1e-6);
  expect(mover.character).toMatchObject({ grounded: true, hitWall: true });
  hero.position.x = 9;
  mover.move(Vector3.Zero());
  expect(mover.character.position.x).toBe(8);
});

test('a camera is kept out of walls, falls if it walks, teleports, and is freed', () => {
  const scene = createScene();
  scene.getEngine().getDeltaTime = () => 50;
  const camera = new FreeCamera('eye', new Vector3(0, 4, 0), scene);
  const flying = collideCamera(camera, walled);
  camera.position.x = 50;
  scene.render();
  expect(Vector3.Distance(camera.position, new Vector3(1.697, 4, 0))).toBeLessThan(1e-6);
  flying.teleport(v(8, 4, 0));
  scene.render();
  expect(camera.position.x).toBe(8);
  flying.dispose();
  camera.position.x = 0;
  scene.render();
  expect(camera.position.x).toBe(0);
  collideCamera(camera, createWorld(walled), { eyeHeight: 1.6 });
  for (let frame = 0; frame < 30; frame++) scene.render();
  expect(camera.position.y).toBeCloseTo(1.603, 6);
  expect(codeOf(() => collideCamera(new ArcRotateCamera('orbit', 0, 1, 5, Vector3.Zero(), scene), walled))).toBe(
    'BAD_OPTION',
  );
  expect(codeOf(() => collideCamera(camera, walled, { eyeHeight: 1.6, gravity: NaN }))).toBe('BAD_OPTION');
  expect(() => collideCamera(camera, walled, { eyeHeight: 0.1 })).toThrow('eyeHeight is 0.1');
});

test("leaves are drawn as the twelve edges of each box, and a hit as its normal and its triangle's outline", () => {
  const scene = createScene();
  const leaves = drawLeaves(walled, scene, { empty: true });
  expect(leaves.getIndices().length).toBe(24 * measureBsp(walled).leaves);
  expect(leaves.getBoundingInfo().maximum.asArray()).toEqual([20, 9, 20]);
  raycast(walled, v(0, 1, 0), v(1, 0, 0), 9, hit);
  const drawn = drawHit(walled, hit, scene);
  expect(Array.from(drawn.getVerticesData('position')).slice(0, 6)).toEqual([2, 1, 0, 1.5, 1, 0]);
  expect(drawn.getIndices().length).toBe(8);
});

test('attached characters block each other for as long as their nodes are enabled', () => {
  const scene = createScene();
  const [hero, guard] = ['hero', 'guard'].map((name) => new TransformNode(name, scene));
  guard.position.x = 1;
  const { move } = attachCharacter(hero, walled);
  attachCharacter(guard, walled);
  const reach = () => {
    hero.position.setAll(0);
    move(v(9, 0, 0));
    return hero.position.x;
  };
  expect(reach()).toBeCloseTo(0.397, 3);
  guard.setEnabled(false);
  expect(reach()).toBeCloseTo(1.697, 3);
  guard.setEnabled(true);
  expect(reach()).toBeCloseTo(0.397, 3);
  guard.dispose();
  expect(reach()).toBeCloseTo(1.697, 3);
});

test('a lift under a mirrored root follows its mesh, gives a jump its speed, and goes with the mesh', () => {
  const scene = createScene();
  new FreeCamera('eye', Vector3.Zero(), scene);
  scene.getEngine().getDeltaTime = () => 20;
  const root = new TransformNode('root', scene);
  root.scaling.z = -1;
  const lift = Object.assign(CreateBox('lift', { size: 2 }, scene), { parent: root });
  const world = createWorld();
  const { body } = attachDoor(lift, world);
  const hero = new TransformNode('hero', scene);
  hero.position.y = 1;
  const mover = attachCharacter(hero, world);
  mover.walk(Vector3.Zero(), 0.02);
  for (let frame = 0; frame < 10; frame++) {
    lift.position.addInPlaceFromFloats(0, 0.02, 0.1);
    scene.render();
    mover.walk(Vector3.Zero(), 0.02);
  }
  expect(Vector3.Distance(hero.position, new Vector3(0, 1.203, -1))).toBeLessThan(1e-5);
  expect(mover.ground).toBe(body);
  mover.walk(Vector3.Zero(), 0.02, true);
  expect(mover.momentum.z).toBeCloseTo(-5, 3);
  lift.dispose();
  expect(world.bodies).toEqual([]);
});

test.each([false, true])('parts and decals face as meshes do (right-handed: %s)', (isRightHanded) => {
  const scene = createScene(isRightHanded);
  const crate = CreateBox('crate', { size: 2 }, scene);
  Object.assign(crate.createInstance('copy'), { position: new Vector3(5, 0, 0), scaling: new Vector3(-2, 1, 1) });
  const [world, found] = [createWorld<string>(), createWorldHit<string>()];
  const parts = addPartsFromMeshes(scene.meshes, world, { dataOf: ({ name }) => name });
  expect(
    new Set([...parts, ...addPartsFromMeshes(CreateBox('later', { size: 2 }, scene), world)].map(({ bsp }) => bsp))
      .size,
  ).toBe(1);
  expect(raycast(world, v(9, 0.1, 0.2), v(-1, 0, 0), 9, found) && found).toMatchObject({
    distance: 2,
    backFace: false,
    part: { data: 'copy' },
  });
  const decal = createDecal(world, scene, { position: found.point, normal: found.normal, width: 1 });
  expect(raycast(buildBspFromMeshes(decal), v(9, 0.2, 0.3), v(-1, 0, 0), 9, hit) && hit.backFace).toBe(false);
  expect(hit.distance).toBeCloseTo(1.998, 5);
});
