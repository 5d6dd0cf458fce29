import { createRandom } from '@engine/math';
import { enableCulling } from '@engine/visibility/three';
import * as THREE from 'three';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { Reflector } from 'three/addons/objects/Reflector.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';
import { clone } from 'three/addons/utils/SkeletonUtils.js';
import type { Run } from './babylon-page';
import { KIT_FILES, planRooms, PROPS, randomView, SIDE, Tally, type Piece } from './rooms';

type Random = () => number;

const paint = (random: Random) =>
  new THREE.MeshLambertMaterial({ color: new THREE.Color().setHSL(random(), 0.7, 0.5) });
const place = (random: Random) => new THREE.Vector3(4 * SIDE * random(), 2 * random(), 4 * SIDE * random());
const matrixOf = ({ x, z, turn }: Piece) => new THREE.Matrix4().makeRotationY(turn).setPosition(x, 0, z);

/** Each piece of the kit is one InstancedMesh for each of its meshes, and the characters are skinned. */
async function addKit(scene: THREE.Scene, random: Random) {
  const loads = KIT_FILES.map(async (name) => [name, await new GLTFLoader().loadAsync(`${name}.glb`)] as const);
  const kit = Object.fromEntries(await Promise.all(loads));
  for (const name of KIT_FILES) {
    const pieces = planRooms(1).filter((piece) => piece.name === name);
    kit[name].scene.updateMatrixWorld();
    kit[name].scene.traverse((mesh) => {
      if (!(mesh instanceof THREE.Mesh) || pieces.length === 0) return;
      const copies = new THREE.InstancedMesh(mesh.geometry, mesh.material, pieces.length);
      pieces.forEach((piece, i) => copies.setMatrixAt(i, matrixOf(piece).multiply(mesh.matrixWorld)));
      scene.add(copies);
    });
  }
  kit.pine.scene.scale.setScalar(0.06);
  scene.add(kit.pine.scene.translateX(10).translateZ(10));
  const mixers = [0, 1, 2].map(() => {
    const rogue = clone(kit.Rogue_Hooded.scene);
    rogue.position.copy(place(random)).y = 0;
    scene.add(rogue);
    const mixer = new THREE.AnimationMixer(rogue);
    mixer.clipAction(THREE.AnimationClip.findByName(kit.Rogue_Hooded.animations, 'Death_A')).play();
    return mixer;
  });
  return () => mixers.forEach((mixer) => mixer.update(random()));
}

/** The same rooms as one mesh of two materials. */
function addBoxes(scene: THREE.Scene, random: Random) {
  const shapes = planRooms(1).map((piece) => {
    if (PROPS.includes(piece.name)) return new THREE.SphereGeometry(0.5, 8, 6).translate(piece.x, 0.5, piece.z);
    const box = piece.name.startsWith('floor')
      ? new THREE.BoxGeometry(4, 0.2, 4)
      : new THREE.BoxGeometry(4, 4, 0.3).translate(0, 2, 0);
    return box.applyMatrix4(matrixOf(piece));
  });
  const halves = [0, 1].map((half) => mergeGeometries(shapes.filter((_, i) => i % 2 === half)));
  scene.add(new THREE.Mesh(mergeGeometries(halves, true), [paint(random), paint(random)]));
  return () => {};
}

/** Changes the rooms and the view again and again, and compares the very next frame. */
export async function compareThree({
  views,
  width = 160,
  seed = 1,
  kit,
  antialias = false,
  setUp = [],
}: Run): Promise<Tally> {
  const random = createRandom(seed);
  const height = (width * 9) / 16;
  const renderer = new THREE.WebGLRenderer({ antialias });
  renderer.setSize(width, height);
  renderer.localClippingEnabled = true;
  const scene = new THREE.Scene();
  const sun = new THREE.DirectionalLight('white', 2);
  sun.position.set(-10, 20, -5);
  scene.add(sun, new THREE.HemisphereLight('white', 'brown', 1));
  const pose = kit ? await addKit(scene, random) : addBoxes(scene, random);

  const coins = new THREE.InstancedMesh(new THREE.BoxGeometry(0.3, 0.3, 0.3), paint(random), 200);
  const scatter = (i: number) => coins.setMatrixAt(i, new THREE.Matrix4().setPosition(place(random)));
  for (let i = 0; i < 200; i++) {
    scatter(i);
    coins.setColorAt(i, new THREE.Color(random(), random(), random()));
  }
  const addScreen = () => {
    const screen = new THREE.Mesh(new THREE.BoxGeometry(12, 5, 0.2), paint(random)).rotateY(3 * random());
    scene.add(screen);
    screen.position.copy(place(random));
    return screen;
  };
  const screens = Array.from({ length: 5 }, addScreen);
  scene.add(coins);
  if (setUp.includes('shadows')) {
    renderer.shadowMap.enabled = true;
    Object.assign(sun.shadow.camera, { left: -30, right: 30, top: 30, bottom: -30 });
    sun.shadow.mapSize.setScalar(128);
    scene.traverse((object) => (object.castShadow = object.receiveShadow = object === sun || 'isMesh' in object));
  }
  if (setUp.includes('mirror')) {
    scene.add(
      new Reflector(new THREE.PlaneGeometry(30, 4), { textureWidth: width, textureHeight: height, multisample: 0 })
        .translateX(10)
        .translateY(2)
        .translateZ(9),
    );
  }
  const camera = setUp.includes('orthographic')
    ? new THREE.OrthographicCamera(-4, 4, 2, -2, 0.1, 200)
    : new THREE.PerspectiveCamera(60, 16 / 9, 0.1, 200);

  const pick = () => screens[Math.floor(random() * screens.length)];
  const restyle = (change: (material: THREE.Material) => object) => () => {
    const { material } = pick();
    Object.assign(material, change(material), { needsUpdate: true });
  };
  const changes: Record<string, () => unknown> = {
    turn: () => pick().rotateY(1),
    show: () => (pick().visible = random() < 0.7),
    mirror: () => (pick().scale.x *= -1),
    rebuild: () => (screens.shift().removeFromParent().geometry.dispose(), screens.push(addScreen())),
    glaze: restyle(({ transparent }) => ({ transparent: !transparent, opacity: 0.5 })),
    sides: restyle(({ side }) => ({ side: (side + 1) % 3 })),
    clip: restyle(({ clippingPlanes }) => ({
      clippingPlanes: clippingPlanes ? null : [new THREE.Plane(new THREE.Vector3(0, -1, 0), 1)],
    })),
    bend: () => pick().geometry.scale(0.9, 1, 1),
    scatter: () => (scatter(Math.floor(200 * random())), (coins.instanceMatrix.needsUpdate = true)),
    pose,
  };

  const tally = new Tally();
  const onWarning = (text: string) => tally.warnings.push(text);
  const culling = await enableCulling(scene, { onWarning, bake: setUp.includes('bake'), cellSize: 8, cache: null });
  let ownCalls = 0;
  scene.onBeforeRender = () => void ownCalls++;
  const gl = renderer.getContext();
  const draw = (counter: 'culledTriangles' | 'allTriangles') => {
    culling.enabled = counter === 'culledTriangles';
    renderer.info.autoReset = false;
    renderer.info.reset();
    renderer.render(scene, camera);
    tally[counter] += renderer.info.render.triangles;
    const pixels = new Uint8Array(4 * width * height);
    gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return new Uint32Array(pixels.buffer);
  };
  for (let view = 0; view < views; view++) {
    const [name, change] = Object.entries(changes)[Math.floor(random() * Object.keys(changes).length)];
    change();
    const { eye, target } = randomView(random);
    camera.position.fromArray(eye);
    camera.lookAt(new THREE.Vector3().fromArray(target));
    tally.compare(`view ${view}, after ${name}`, draw('culledTriangles'), draw('allTriangles'));
  }
  scene.traverse((object) => {
    const isChanged = object.layers.mask !== 1 || 'original' in ((object as THREE.Mesh).geometry ?? {});
    if (isChanged) tally.faults.push(`${object.type} was left changed.`);
  });
  if (coins.count !== 200 || ownCalls < 2 * views) tally.faults.push("The application's count or callback was lost.");
  culling.dispose();
  renderer.dispose();
  renderer.forceContextLoss();
  return tally;
}
