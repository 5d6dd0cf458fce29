import { readFileSync } from 'node:fs';
import { buildBsp, createHit, createWorld, createWorldHit, measureBsp, raycast } from '@engine/bsp';
import * as forBabylon from '@engine/bsp/babylon';
import * as forThree from '@engine/bsp/three';
import { createRandom, randomDirection } from '@engine/math';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { expect, test } from 'vitest';
import { box, floor, merge, v } from './support/meshes';

const { addPartsFromMeshes, attachCharacter, attachDoor, buildBspFromMeshes, collideCamera, sourceOfTriangle } =
  forThree;
const walled = buildBsp(merge(floor(), box([2, 0, -9], [3, 9, 9])));

/** Node has no images, so the textures are left out. */
function load(name) {
  const loader = new GLTFLoader().register(() => ({
    name: 'no textures',
    loadTexture: async () => new THREE.Texture(),
  }));
  return loader.parseAsync(new Uint8Array(readFileSync(corpusPath(`kit/${name}.glb`))).buffer, '');
}

async function buildKitScene() {
  const [tile, wall, stairs, rogue] = await Promise.all(
    ['floor_tile_large', 'wall', 'stairs', 'Rogue_Hooded'].map(load),
  );
  const source = tile.scene.getObjectByProperty('isMesh', true) as THREE.Mesh;
  const tiles = new THREE.InstancedMesh(source.geometry, source.material, 9);
  for (let i = 0; i < 9; i++)
    tiles.setMatrixAt(
      i,
      new THREE.Matrix4().makeRotationY((i * Math.PI) / 2).setPosition(4 * (i % 3) - 4, 0, 4 * Math.floor(i / 3) - 4),
    );
  const mirrored = wall.scene.clone();
  wall.scene.position.z = -3;
  mirrored.position.z = 5;
  mirrored.scale.set(-1.5, 1, 1);
  stairs.scene.position.set(-5, 0, -2);
  rogue.scene.position.x = 1.5;
  const mixer = new THREE.AnimationMixer(rogue.scene);
  mixer.clipAction(THREE.AnimationClip.findByName(rogue.animations, 'Cheer')).play();
  mixer.update(0.6);
  return new THREE.Scene().add(tiles, wall.scene, mirrored, stairs.scene, rogue.scene);
}

test('it has every function that the Babylon entry has', () => {
  expect(Object.keys(forThree).sort()).toEqual(Object.keys(forBabylon).sort());
});

test.runIf(hasCorpus())(
  "on the kit, with instances and a posed skin, rays meet what three.js's raycaster meets",
  async () => {
    const scene = await buildKitScene();
    const bsp = buildBspFromMeshes(scene);
    const world = createWorld<[THREE.Mesh, number]>();
    const parts = addPartsFromMeshes(scene, world, { dataOf: (mesh, instance) => [mesh, instance] });
    // Nine tiles and two walls.
    expect(new Set(parts.slice(0, 11).map((part) => part.bsp)).size).toBe(2);

    scene.updateMatrixWorld(true);
    scene.traverse((object) => 'material' in object && ((object.material as THREE.Material).side = THREE.DoubleSide));
    const [random, hit, raycaster] = [createRandom(1), createWorldHit<[THREE.Mesh, number]>(), new THREE.Raycaster()];
    const met = { skinned: 0, instanced: 0, other: 0 };
    for (let i = 0; i < 90; i++) {
      const origin = new THREE.Vector3(0, 1.2, 0.3);
      const direction = randomDirection(random, new THREE.Vector3());
      raycaster.set(origin, (i % 3 ? direction : direction.add(v(2.5, 0, -0.5))).normalize());
      const [expected] = raycaster.intersectObject(scene);
      expect(raycast(bsp, origin, direction, 99, hit)).toBe(expected !== undefined);
      if (!expected) continue;
      const { mesh, faceId, instanceId } = sourceOfTriangle(bsp, hit.triangle);
      expect([mesh.uuid, faceId, instanceId]).toEqual([
        expected.object.uuid,
        expected.faceIndex,
        expected.instanceId ?? -1,
      ]);
      // Only the cape can be seen from behind.
      const { backFace } = hit;
      expect([hit.distance, backFace && !mesh.name.includes('Cape')]).toEqual([
        expect.closeTo(expected.distance, 4),
        false,
      ]);
      raycast(world, origin, direction, 99, hit);
      expect([hit.distance, hit.backFace, hit.part.data[0].uuid]).toEqual([
        expect.closeTo(expected.distance, 4),
        backFace,
        mesh.uuid,
      ]);
      met['isSkinnedMesh' in mesh ? 'skinned' : instanceId >= 0 ? 'instanced' : 'other']++;
    }
    expect(Math.min(...Object.values(met))).toBeGreaterThan(5);

    const hero = new THREE.Object3D();
    hero.position.set(-5, 0.1, 3.5);
    const mover = attachCharacter(hero, world, { stepHeight: 0.55 });
    for (let frame = 0; frame < 140; frame++) mover.walk(v(0, 0, -2), 1 / 60);
    expect(hero.position.y).toBeGreaterThan(3);
  },
);

test('objects move in the space of the world, block each other, and stop blocking once removed', () => {
  const parent = new THREE.Group();
  parent.position.x = -1;
  const [hero, guard] = [new THREE.Object3D(), new THREE.Object3D()];
  parent.add(hero, guard);
  guard.position.x = 1.5;
  const mover = attachCharacter(hero, walled);
  attachCharacter(guard, walled);
  mover.move(v(9, -1, 0));
  expect(hero.position.x).toBeCloseTo(0.897, 4);
  guard.removeFromParent();
  mover.move(v(9, -1, 0));
  expect(hero.position.x).toBeCloseTo(2.697, 4);
});

test('a lift follows its mesh at each step, and a camera is kept out of walls', () => {
  const world = createWorld(walled);
  const lift = new THREE.Mesh(new THREE.BoxGeometry(2, 0.2, 2));
  lift.scale.z = -1;
  lift.position.set(-4, 1, 0);
  attachDoor(lift, world);
  const camera = new THREE.PerspectiveCamera();
  camera.position.set(-4, 2.7, 0);
  const collision = collideCamera(camera, world, { eyeHeight: 1.6 });
  for (let frame = 0; frame < 30; frame++) {
    collision.update(1 / 60);
    lift.position.y += 0.1;
    world.step(1 / 60);
  }
  collision.update(1 / 60);
  expect(camera.position.y).toBeCloseTo(5.703, 4);
  camera.position.x = 50;
  collision.update(1 / 60);
  expect(camera.position.x).toBeCloseTo(1.697, 4);
});

test('decals, leaves and hits are drawn where they are', () => {
  const [scene, hit] = [new THREE.Scene(), createHit()];
  raycast(walled, v(0, 1, 0), v(1, 0, 0), 9, hit);
  const decal = forThree.createDecal(walled, scene, { position: hit.point, normal: hit.normal, width: 1 });
  const [seen] = new THREE.Raycaster(new THREE.Vector3(0, 1.25, 0.1), new THREE.Vector3(1, 0, 0)).intersectObject(
    decal,
  );
  expect([seen.distance, seen.uv.x, seen.uv.y]).toEqual([1.998, 0.6, 0.75].map((value) => expect.closeTo(value, 5)));
  expect(forThree.drawLeaves(walled, scene, { empty: true }).geometry.attributes.position.count).toBe(
    24 * measureBsp(walled).leaves,
  );
  expect([...forThree.drawHit(walled, hit, scene).geometry.attributes.position.array.slice(0, 6)]).toEqual([
    2, 1, 0, 1.5, 1, 0,
  ]);
  expect(scene.children).toHaveLength(3);
});
