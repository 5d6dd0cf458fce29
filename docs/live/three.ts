import * as THREE from 'three';
import { mergeGeometries } from 'three/examples/jsm/utils/BufferGeometryUtils.js';
// #region imports
import { createAudio } from '@engine/audio';
import { buildBsp, createCharacter, isSegmentBlocked, moveCharacter } from '@engine/bsp';
import { createFrustum, createRandom, frustumFromMat4 } from '@engine/math';
import { bakePvs, createView, getChunkIndices } from '@engine/visibility';
// #endregion imports

const canvas = document.querySelector('canvas') as HTMLCanvasElement;
const caption = document.querySelector('p') as HTMLElement;
const renderer = new THREE.WebGLRenderer({ canvas, antialias: true });
renderer.setSize(canvas.clientWidth, canvas.clientHeight, false);
const camera = new THREE.PerspectiveCamera(65, canvas.clientWidth / canvas.clientHeight);
const scene = new THREE.Scene().add(
  new THREE.HemisphereLight('#ffffff', '#9a7b5c', 1.6),
  new THREE.DirectionalLight('#ffe8c8', 1.6),
);
scene.children[1].position.set(3, 5, 2);
scene.background = new THREE.Color('#a5d8ff');

// Rooms of 4 m, each open to the north or to the east.
const random = createRandom(4);
const boxes: THREE.BufferGeometry[] = [];
for (let x = -16; x <= 16; x += 4) {
  for (let z = -16; z <= 16; z += 4) {
    const opensNorth = z > -16 && (x === 16 || random() < 0.5);
    boxes.push(new THREE.BoxGeometry(4, 0.2, 4).translate(x, -0.1, z));
    if (!opensNorth) boxes.push(new THREE.BoxGeometry(4.3, 3, 0.3).translate(x, 1.5, z - 2));
    if (opensNorth || x === 16) boxes.push(new THREE.BoxGeometry(0.32, 3, 4.32).translate(x + 2, 1.5, z));
  }
}
boxes.push(
  new THREE.BoxGeometry(36, 3, 0.3).translate(0, 1.5, 18),
  new THREE.BoxGeometry(0.3, 3, 36).translate(-18, 1.5, 0),
);
const geometry = mergeGeometries(boxes);

// #region collision
const level = { positions: geometry.attributes.position.array, indices: geometry.index?.array };
const bsp = buildBsp(level);
const player = createCharacter({ position: { x: 0, y: 0, z: 0 } });

function walk(displacement: THREE.Vector3): void {
  moveCharacter(bsp, player, displacement);
  camera.position.copy(player.position).y += 1.6;
}
// #endregion collision

// #region culling
const pvs = await bakePvs(level);
const chunks = Array.from({ length: pvs.chunkCount }, (_, chunk) => {
  const part = new THREE.BufferGeometry().setIndex(
    new THREE.BufferAttribute(getChunkIndices(pvs, chunk, level.indices), 1),
  );
  part.attributes = geometry.attributes; // All chunks share the level's vertices.
  const color = new THREE.Color().setHSL(chunk * 0.382, 0.35, 0.55);
  return new THREE.Mesh(part, new THREE.MeshLambertMaterial({ color }));
});
scene.add(...chunks);

const view = createView(pvs);
const frustum = createFrustum();
const viewProjection = new THREE.Matrix4();

function cull(): void {
  camera.updateMatrixWorld();
  viewProjection.multiplyMatrices(camera.projectionMatrix, camera.matrixWorldInverse);
  view.update(camera.position, frustumFromMat4(viewProjection.elements, frustum));
  chunks.forEach((mesh, chunk) => (mesh.visible = view.isChunkVisible(chunk)));
}
// #endregion culling

const beacon = new THREE.Mesh(new THREE.SphereGeometry(0.3), new THREE.MeshBasicMaterial({ color: '#ff6b00' }));
beacon.position.set(4, 1.2, -4);
scene.add(beacon);
const ping = new AudioBuffer({ length: 48000, sampleRate: 48000 });
ping.getChannelData(0).forEach((_, i, samples) => (samples[i] = 0.3 * Math.sin(i / 7) * Math.exp(-i / 5000)));

// #region sound
const audio = createAudio({ occlusion: (listener, source) => isSegmentBlocked(bsp, listener, source) });
const forward = new THREE.Vector3();
audio.listener.position = camera.position;
audio.listener.forward = forward;
audio.play(ping, { at: beacon.position, loop: true, distance: 3 });

function listen(dt: number): void {
  camera.getWorldDirection(forward);
  audio.update(dt);
}
// #endregion sound

const held = new Set<string>();
addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());
const axis = (minus: string, plus: string): number => Number(held.has(plus)) - Number(held.has(minus));
const step = new THREE.Vector3();
camera.rotation.y = -0.7;
let last = performance.now();
renderer.setAnimationLoop((now) => {
  const dt = Math.min(0.1, Math.max(0, now - last) / 1000);
  last = now;
  camera.rotation.y += 2 * axis('KeyD', 'KeyA') * dt;
  walk(
    step
      .copy(forward)
      .multiplyScalar(4 * axis('KeyS', 'KeyW') * dt)
      .setY(-5 * dt),
  );
  cull();
  listen(dt);
  renderer.render(scene, camera);
  caption.textContent = `Click, then W and S walk, A and D turn. Drawing ${view.chunkCount} of ${pvs.chunkCount} chunks, each in its own colour.`;
});
