// What the browser tests run in the page.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { PointLight } from '@babylonjs/core/Lights/pointLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { PBRMaterial } from '@babylonjs/core/Materials/PBR/pbrMaterial.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import { CreateGround } from '@babylonjs/core/Meshes/Builders/groundBuilder.js';
import { enableShadows } from '../../render-babylon/dist/index.js';
import * as forThree from '@engine/sand-heightspan/three';
import * as THREE from 'three';
import { Scene } from '@babylonjs/core/scene.js';
import {
  createSand,
  createSandWorker,
  type Sand,
  type SandKernel,
  type SandMaterialName,
} from '@engine/sand-heightspan';
import { showSand, type SandView, type SandViewOptions } from '@engine/sand-heightspan/babylon';
import { FRAME, poseBucket, poseFoot, recordedScene, SNOW_ON_MUD } from './scenes';
import { at, box, bucket, foot, turn } from './shapes';

export const hashScene = (kernel: SandKernel) => recordedScene(kernel).hash();

export async function pourInWorker() {
  const worker = await createSandWorker({ columns: 48 });
  await worker.pour(at(0.2, 0.3, 0.2), 0.0005);
  await worker.settle();
  worker.dispose();
  return { hash: worker.field.hash(), isolated: crossOriginIsolated };
}

let scene: Scene;
let camera: FreeCamera;
let sand: Sand;
let view: SandView;

export async function start(webgpu: boolean, useLargeWorldRendering = false) {
  scene?.getEngine().dispose();
  // A canvas keeps the kind of context that it first had.
  const old = document.querySelector('canvas') as HTMLCanvasElement;
  const canvas = old.cloneNode() as HTMLCanvasElement;
  old.replaceWith(canvas);
  const engine = webgpu
    ? await WebGPUEngine.CreateAsync(canvas, { antialias: false })
    : new Engine(canvas, false, { preserveDrawingBuffer: true, stencil: true, useLargeWorldRendering });
  scene = new Scene(engine);
  scene.useRightHandedSystem = true;
  scene.clearColor = new Color4(1, 0, 1, 1);
  camera = new FreeCamera('eye', Vector3.Zero(), scene);
  camera.minZ = 0.02;
  camera.maxZ = 20;
  new HemisphericLight('sky', Vector3.Up(), scene).intensity = 0.5;
  new DirectionalLight('sun', new Vector3(0.7, -0.6, 0.25), scene).intensity = 0.8;
}

/** Footprints, a heap on a bridge, a crater and a bucket, made while a view is watching. */
export function play(material: SandMaterialName, frames: number) {
  view?.dispose();
  sand = createSand({ columns: 200, rows: 130, depth: 0.14, material });
  view = showSand(scene, sand);
  sand.addRock(box(0.5, 0.03, 0.2), { position: at(0.6, 0.24, 0.18) });
  sand.addRock(box(0.08, 0.23, 0.16), { position: at(0.42, 0.115, 0.18), replace: true });
  sand.pour(at(0.66, 0.4, 0.18), 0.0012);
  sand.crater(at(1.7, 0.14, 0.4), 0.12);
  const pail = sand.addBody(bucket(0.1, 0.18, 0.005), { position: at(0.3, 0.35, 0.55), rotation: turn(0, 0, 1, -1) });
  const feet = [0, 1].map(() => sand.addBody(foot(), { position: at(0.3, 0.4, 1) }));
  for (let frame = 0; frame < frames; frame++) {
    poseBucket(pail, frame, 0.3, 0.55);
    feet.forEach((body, side) => poseFoot(body, frame, side, 0.3, 0.14, 0.88));
    sand.step(FRAME);
    if (frame % 20 === 0) view.update();
  }
}

/** Draws a frame, and gives it as RGBA bytes in base 64. */
export async function draw(options: SandViewOptions, eye: number[], target: number[]) {
  Object.assign(view, { mode: 'smooth', rock: false, cutAway: null }, options);
  camera.position.fromArray(eye);
  camera.setTarget(Vector3.FromArray(target));
  view.update();
  await scene.whenReadyAsync();
  const engine = scene.getEngine();
  engine.beginFrame();
  scene.render();
  engine.endFrame();
  return readPixels(engine.getRenderingCanvas() as HTMLCanvasElement);
}

function readPixels(canvas: HTMLCanvasElement) {
  const copy = Object.assign(document.createElement('canvas'), { width: canvas.width, height: canvas.height });
  const context = copy.getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(canvas, 0, 0);
  const pixels = Array.from(context.getImageData(0, 0, copy.width, copy.height).data, (byte) =>
    String.fromCharCode(byte),
  );
  return btoa(pixels.join(''));
}

/** Snow where x < 0 and a white PBR floor beyond, under one light, with a beam above both that casts a shadow or not. */
export async function snowBesideFloor(shadows: 'none' | 'ours' | 'map') {
  await start(false);
  for (const light of [...scene.lights]) light.dispose();
  const light =
    shadows === 'map'
      ? new DirectionalLight('sun', new Vector3(0, -1, -1), scene)
      : new PointLight('torch', Vector3.Zero(), scene);
  light.position.set(0, 2, 2);
  light.intensity = shadows === 'map' ? 1.5 : 12;
  view = showSand(
    scene,
    createSand({ columns: 100, rows: 200, cellSize: 0.02, depth: 0.1, origin: at(-2, -0.1, -2), material: 'snow' }),
  );
  const floor = CreateGround('floor', { width: 2, height: 4 }, scene);
  floor.position.x = 1;
  floor.material = Object.assign(new PBRMaterial('white', scene), { metallic: 0, roughness: 1 });
  const beam = CreateBox('beam', { width: 4, height: 0.2, depth: 0.2 }, scene);
  beam.position.set(0, 1, 1);
  beam.material = floor.material;
  if (shadows === 'ours') enableShadows(scene);
  if (shadows === 'map') new ShadowGenerator(256, light).addShadowCaster(beam);
  await draw({}, [0, 1.5, 0.01], [0, 0, 0]);
}

export async function largeWorld() {
  await start(false, true);
  view = showSand(scene, createSand({ columns: 200, origin: at(50000, 0, 50000) }), { ripples: 0 });
  Object.assign(camera, {
    mode: FreeCamera.ORTHOGRAPHIC_CAMERA,
    orthoLeft: -0.24,
    orthoRight: 0.24,
    orthoBottom: -0.16,
    orthoTop: 0.16,
  });
}

/** Snow on mud on a three.js plane, seen from above. After the first frame, mud is dug bare in the middle. */
export function drawInThree() {
  const renderer = new THREE.WebGLRenderer({ preserveDrawingBuffer: true });
  renderer.setSize(innerWidth, innerHeight);
  const sun = new THREE.DirectionalLight(0xffffff, 3);
  sun.position.set(1, 1, 0);
  const world = new THREE.Scene().add(sun);
  world.background = new THREE.Color(1, 0, 1);
  const eye = new THREE.PerspectiveCamera(50, innerWidth / innerHeight, 0.1, 50);
  eye.position.set(0, 2, 0.01);
  eye.lookAt(0, 0, 0);
  const snow = forThree.createSandOnMeshes(new THREE.Mesh(new THREE.PlaneGeometry(20, 20).rotateX(-Math.PI / 2)), {
    layers: SNOW_ON_MUD,
  });
  const shown = forThree.showSand(world, snow);
  renderer.render(world, eye);
  snow.dig(at(0, 0.5, 0), 0.45, { roof: false });
  snow.pour(at(0.6, 1, 0), 0.002, { layer: 'mud' });
  snow.step(FRAME);
  renderer.render(world, eye);
  const pixels = readPixels(renderer.domElement);
  shown.dispose();
  const left = renderer.info.memory.geometries + world.children.length - 1;
  renderer.dispose();
  return { pixels, left };
}
