import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Color3, Color4 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';

export type Api = 'webgl2' | 'webgpu';
export type Triple = [number, number, number];

/** A mesh whose fronts are where (b - a) × (c - a) points. */
export interface PlainMesh {
  positions: ArrayLike<number>;
  indices: ArrayLike<number>;
}

export async function createEngine(
  api: Api,
  width: number,
  height: number,
  antialias = false,
): Promise<AbstractEngine> {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  const engine =
    api === 'webgpu' ? new WebGPUEngine(canvas, { antialias }) : new Engine(canvas, antialias, { stencil: false });
  if (engine instanceof WebGPUEngine) await engine.initAsync();
  engine.setSize(width, height);
  return engine;
}

export function createScene(
  engine: AbstractEngine,
  eye: Triple,
  target: Triple,
  rightHanded = false,
  useFloatingOrigin = false,
): Scene {
  const scene = new Scene(engine, { useFloatingOrigin });
  scene.useRightHandedSystem = rightHanded;
  scene.useConstantAnimationDeltaTime = true;
  scene.clearColor = new Color4(0, 0, 0, 1);
  const camera = new FreeCamera('camera', new Vector3(...eye), scene);
  camera.setTarget(new Vector3(...target));
  camera.minZ = 0.1;
  camera.maxZ = 1000;
  return scene;
}

export function createMatte(scene: Scene): StandardMaterial {
  const material = new StandardMaterial('matte', scene);
  material.diffuseColor = new Color3(0.8, 0.8, 0.8);
  material.specularColor = new Color3(0.15, 0.15, 0.15);
  return material;
}

/** Makes a flat-shaded Babylon mesh. */
export function createFlatMesh(scene: Scene, { positions, indices }: PlainMesh): Mesh {
  const corners = new Float32Array(indices.length * 3);
  const normals = new Float32Array(indices.length * 3);
  for (let first = 0; first < indices.length; first += 3) {
    const [a, b, c] = [0, 1, 2].map((k) => Vector3.FromArray(positions, indices[first + k] * 3));
    const normal = b.subtract(a).cross(c.subtract(a)).normalize();
    [a, b, c].forEach((corner, k) => {
      corner.toArray(corners, (first + k) * 3);
      normal.toArray(normals, (first + k) * 3);
    });
  }
  const mesh = new Mesh('flat', scene);
  mesh.setVerticesData('position', corners);
  mesh.setVerticesData('normal', normals);
  mesh.setIndices(Uint32Array.from(indices, (_, i) => i));
  mesh.sideOrientation = scene.useRightHandedSystem ? 1 : 0;
  return mesh;
}

export function drawFrame(scene: Scene): void {
  scene.getEngine().beginFrame();
  scene.render();
  scene.getEngine().endFrame();
}

/** Draws one frame and reads it, top row first. */
export function capture(scene: Scene): Uint8ClampedArray {
  drawFrame(scene);
  return readCanvas(scene.getEngine());
}

export function readCanvas(engine: AbstractEngine): Uint8ClampedArray {
  const canvas = engine.getRenderingCanvas() as HTMLCanvasElement;
  const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d', { willReadFrequently: true });
  if (!context) throw new Error('No 2D context.');
  context.drawImage(canvas, 0, 0);
  return context.getImageData(0, 0, canvas.width, canvas.height).data;
}

export function mean(picture: Uint8ClampedArray, channel: number): number {
  return picture.reduce((sum, value, i) => sum + (i % 4 === channel ? value : 0), 0) / (picture.length / 4);
}

/** Waits for the scene's shaders. Babylon's own wait polls ten times a second, which adds up over many cases. */
export async function settle(scene: Scene): Promise<void> {
  // Within one render id, a material repeats its last answer.
  scene.incrementRenderId();
  for (let tries = 0; !scene.isReady(); tries++) {
    if (tries > 6000) throw new Error('The scene never became ready.');
    scene.incrementRenderId();
    await new Promise((resolve) => setTimeout(resolve, 5));
  }
}

export async function photograph(scene: Scene): Promise<Uint8ClampedArray> {
  await settle(scene);
  // Babylon starts on a mirrored instance's shader only when it draws one, and this driver compiles in the background.
  if (scene.getEngine().getCaps().parallelShaderCompile && scene.meshes.some((mesh) => mesh.isAnInstance)) {
    drawFrame(scene);
    await settle(scene);
  }
  return capture(scene);
}

/** The name that the driver gives the renderer. */
export function describeRenderer(engine: AbstractEngine): string {
  const { vendor, renderer } = (engine as Engine).getInfo();
  return engine.isWebGPU ? `WebGPU, ${vendor} ${renderer}` : `WebGL2, ${renderer}`;
}
