import * as THREE from 'three';
import { createRandom } from '@engine/math';
// #region imports
import { createAudio } from '@engine/audio';
import { attachAudio, createAcoustics, positionOf } from '@engine/audio/three';
import { attachCharacter, buildBspFromMeshes } from '@engine/bsp/three';
import { enableCulling } from '@engine/visibility/three';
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
const level = new THREE.Group();
boxes.forEach((box, i) => {
  const color = new THREE.Color().setHSL(0.382 * i, 0.35, 0.55);
  level.add(new THREE.Mesh(box, new THREE.MeshLambertMaterial({ color })));
});
scene.add(level);
camera.position.y = 1.6;

// #region collision
const bsp = buildBspFromMeshes(level);
const mover = attachCharacter(camera, bsp, { anchorHeight: 1.6 });
// #endregion collision

// #region culling
await enableCulling(scene);
// #endregion culling

const beacon = new THREE.Mesh(new THREE.SphereGeometry(0.3), new THREE.MeshBasicMaterial({ color: '#ff6b00' }));
beacon.position.set(4, 1.2, -4);
scene.add(beacon);
const ping = new AudioBuffer({ length: 48000, sampleRate: 48000 });
ping.getChannelData(0).forEach((_, i, samples) => (samples[i] = 0.3 * Math.sin(i / 7) * Math.exp(-i / 5000)));

// #region sound
const audio = createAudio();
attachAudio(audio, scene);
audio.acoustics = await createAcoustics(level);
audio.play(ping, { at: positionOf(beacon), loop: true, distance: 3 });
// #endregion sound

const held = new Set<string>();
addEventListener('keydown', (event) => held.add(event.code));
addEventListener('keyup', (event) => held.delete(event.code));
addEventListener('blur', () => held.clear());
const axis = (minus: string, plus: string): number => Number(held.has(plus)) - Number(held.has(minus));
const velocity = new THREE.Vector3();
camera.rotation.y = -0.7;
let last = performance.now();
renderer.setAnimationLoop((now) => {
  const dt = Math.min(0.1, Math.max(0, now - last) / 1000);
  last = now;
  camera.rotation.y += 2 * axis('KeyD', 'KeyA') * dt;
  mover.walk(camera.getWorldDirection(velocity).multiplyScalar(4 * axis('KeyS', 'KeyW')), dt);
  renderer.render(scene, camera);
  caption.textContent = `Click, then W and S walk, and A and D turn. Drawing ${renderer.info.render.calls} of ${boxes.length + 1} meshes.`;
});
