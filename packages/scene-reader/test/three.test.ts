// The oracle is three.js's own raycaster, which poses and places each vertex by its own code.
import { readFileSync } from 'node:fs';
import { createRandom } from '@engine/math';
import { corpusPath, hasCorpus } from '@engine/test-kit/corpus';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { expect, test, vi } from 'vitest';
import {
  EVERYTHING,
  meshesUnder,
  MOVED,
  POSED,
  readTriangles,
  RESHAPED,
  RESTYLED,
  SceneWatcher,
  SHOWN_CHANGED,
} from '../src/three';

const matte = () => new THREE.MeshStandardMaterial();
const cube = () => new THREE.Mesh(new THREE.BoxGeometry(2, 2, 2), matte());
const at = (x) => new THREE.Matrix4().makeTranslation(x, 0, 0);

function morphed(isRelative) {
  const { geometry } = cube();
  geometry.morphAttributes.position = [geometry.attributes.position.clone().applyMatrix4(at(1))];
  geometry.morphTargetsRelative = isRelative;
  return Object.assign(new THREE.Mesh(geometry, matte()), { morphTargetInfluences: [0.5] });
}

function instanced() {
  const mesh = new THREE.InstancedMesh(cube().geometry, matte(), 3);
  [-2, 1, 3].forEach((x, i) => mesh.setMatrixAt(i, at(x)));
  return Object.assign(mesh, { count: 2 });
}

const OBJECTS = {
  'an interleaved, quantised buffer': () => {
    const mesh = cube();
    const shorts = [...mesh.geometry.attributes.position.array].flatMap((value, i) =>
      (i % 3 ? [] : [7]).concat(value * 32767),
    );
    const buffer = new THREE.InterleavedBuffer(Int16Array.from(shorts), 4);
    mesh.geometry.setAttribute('position', new THREE.InterleavedBufferAttribute(buffer, 3, 1, true));
    return mesh;
  },
  'a mirrored mesh': () => {
    const mesh = cube();
    mesh.scale.set(-1.5, 1, 1);
    return mesh;
  },
  instances: instanced,
  'a morph': () => morphed(false),
  'a relative morph': () => morphed(true),
  'groups within a draw range': () => {
    const mesh = new THREE.Mesh(cube().geometry.toNonIndexed(), Array.from({ length: 6 }, matte));
    mesh.geometry.setDrawRange(9, 18);
    return mesh;
  },
  'a batch with a deleted instance': () => {
    const batch = new THREE.BatchedMesh(4, 400, 2000, matte());
    const shapes = [cube().geometry, new THREE.SphereGeometry(1, 8, 6)].map((shape) => batch.addGeometry(shape));
    [-2, 0, 2].forEach((x, i) => batch.setMatrixAt(batch.addInstance(shapes[+(i > 0)]), at(x)));
    return batch.deleteInstance(1);
  },
};

function compareRays(root, reach) {
  root.position.y = 0.1;
  const copies = readTriangles(meshesUnder(root), 'test');
  const plain = copies.map(({ positions, indices }) => {
    const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.BufferAttribute(positions, 3));
    return new THREE.Mesh(geometry.setIndex(new THREE.BufferAttribute(indices, 1)), new THREE.MeshBasicMaterial());
  });
  root.traverse((each) => [each.material ?? []].flat().forEach((material) => (material.side = THREE.FrontSide)));
  const random = createRandom(3);
  const point = (size) => new THREE.Vector3(random() - 0.5, random() - 0.5, random() - 0.5).multiplyScalar(size);
  let hits = 0;
  for (let i = 0; i < 60; i++) {
    const origin = point(1).setLength(12);
    const caster = new THREE.Raycaster(origin, point(reach).sub(origin).normalize());
    const [wanted, got] = [caster.intersectObject(root)[0], caster.intersectObjects(plain)[0]];
    expect(got?.distance ?? 0).toBeCloseTo(wanted?.distance ?? 0, 4);
    hits += +!!wanted;
  }
  expect(hits).toBeGreaterThan(5);
}

test.each(Object.entries(OBJECTS))('rays meet the same surfaces: %s', (_, build) => compareRays(build(), 4));

test.runIf(hasCorpus())('rays meet the same surfaces: a skinned character in mid-stride', async () => {
  const loader = new GLTFLoader().register(() => ({ name: 'no images', loadTexture: async () => new THREE.Texture() }));
  const { scene, animations } = await loader.parseAsync(
    Uint8Array.from(readFileSync(corpusPath('kit/Rogue_Hooded.glb'))).buffer,
    '',
  );
  const mixer = new THREE.AnimationMixer(scene);
  mixer.clipAction(animations.find(({ name }) => name === 'Walking_A')).play();
  mixer.update(0.3);
  scene.rotation.y = 1;
  compareRays(scene, 2);
});

test('a LOD is copied at its finest, and watched at the level that the camera gets', () => {
  const lod = new THREE.LOD().addLevel(cube(), 0).addLevel(cube(), 5);
  expect(meshesUnder(lod)).toEqual([lod.levels[0].object]);
  const camera = new THREE.PerspectiveCamera().translateZ(9);
  camera.updateMatrixWorld();
  const watcher = new SceneWatcher(lod);
  watcher.update(camera);
  expect(watcher.meshes.map(({ isShown }) => isShown)).toEqual([false, true]);
});

test.each([
  ['a move', cube, (mesh) => mesh.translateX(1).updateMatrixWorld(), MOVED],
  ['hiding', cube, (mesh) => (mesh.visible = false), SHOWN_CHANGED],
  ['glass', cube, (mesh) => (mesh.material.transparent = true), RESTYLED],
  ['new vertices', cube, (mesh) => mesh.geometry.scale(2, 2, 2), RESHAPED | RESTYLED],
  ['an influence', morphed, (mesh) => (mesh.morphTargetInfluences[0] = 1), POSED],
  ['one more instance', instanced, (mesh) => mesh.count++, MOVED],
])('notices %s, once', (_, build, change, bits) => {
  const mesh = build();
  const watcher = new SceneWatcher(mesh);
  const changes = () => (watcher.update(null), watcher.meshes[0].changes);
  expect([changes(), changes()]).toEqual([EVERYTHING, 0]);
  change(mesh);
  expect([changes(), changes()]).toEqual([bits, 0]);
});

test('many clipped meshes give one warning', () => {
  const warn = vi.spyOn(console, 'warn').mockImplementation(() => {});
  const group = new THREE.Group().add(cube(), cube());
  for (const { material } of group.children) material.clippingPlanes = [new THREE.Plane()];
  readTriangles(meshesUnder(group), 'test');
  expect(warn.mock.calls).toEqual([[expect.stringContaining('clip plane')]]);
  warn.mockRestore();
});
