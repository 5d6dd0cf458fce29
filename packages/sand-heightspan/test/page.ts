// What the browser tests run in the page.
import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Scene } from '@babylonjs/core/scene.js';
import {
  createSand,
  createSandWorker,
  type Sand,
  type SandKernel,
  type SandMaterialName,
} from '@engine/sand-heightspan';
import { showSand, type SandView, type SandViewOptions } from '@engine/sand-heightspan/babylon';
import { FRAME, poseBucket, poseFoot, recordedScene } from './scenes';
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

export async function start(webgpu: boolean) {
  scene?.getEngine().dispose();
  // A canvas keeps the kind of context that it first had.
  const old = document.querySelector('canvas') as HTMLCanvasElement;
  const canvas = old.cloneNode() as HTMLCanvasElement;
  old.replaceWith(canvas);
  const engine = webgpu
    ? await WebGPUEngine.CreateAsync(canvas, { antialias: false })
    : new Engine(canvas, false, { preserveDrawingBuffer: true });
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
  const canvas = engine.getRenderingCanvas() as HTMLCanvasElement;
  const copy = Object.assign(document.createElement('canvas'), { width: canvas.width, height: canvas.height });
  const context = copy.getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(canvas, 0, 0);
  const pixels = Array.from(context.getImageData(0, 0, copy.width, copy.height).data, (byte) =>
    String.fromCharCode(byte),
  );
  return btoa(pixels.join(''));
}
