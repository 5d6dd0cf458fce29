import { FreeCamera } from '@babylonjs/core/Cameras/freeCamera.js';
import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { Engine } from '@babylonjs/core/Engines/engine.js';
import '@babylonjs/core/Engines/Extensions/engine.multiRender.js';
import { FrameGraph } from '@babylonjs/core/FrameGraph/frameGraph.js';
import { FrameGraphObjectRendererTask } from '@babylonjs/core/FrameGraph/Tasks/Rendering/objectRendererTask.js';
import { FrameGraphClearTextureTask } from '@babylonjs/core/FrameGraph/Tasks/Texture/clearTextureTask.js';
import {
  backbufferColorTextureHandle,
  backbufferDepthStencilTextureHandle,
} from '@babylonjs/core/FrameGraph/frameGraphTypes.js';
import { HighlightLayer } from '@babylonjs/core/Layers/highlightLayer.js';
import '@babylonjs/core/Layers/effectLayerSceneComponent.js';
import { DirectionalLight } from '@babylonjs/core/Lights/directionalLight.js';
import { HemisphericLight } from '@babylonjs/core/Lights/hemisphericLight.js';
import { ShadowGenerator } from '@babylonjs/core/Lights/Shadows/shadowGenerator.js';
import '@babylonjs/core/Lights/Shadows/shadowGeneratorSceneComponent.js';
import { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import { Texture } from '@babylonjs/core/Materials/Textures/texture.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Vector3 } from '@babylonjs/core/Maths/math.vector.js';
import { Viewport } from '@babylonjs/core/Maths/math.viewport.js';
import { CreateBox } from '@babylonjs/core/Meshes/Builders/boxBuilder.js';
import type { Mesh } from '@babylonjs/core/Meshes/mesh.js';
import { Scene } from '@babylonjs/core/scene.js';
import { createRandom } from '@engine/math';
import { SCENES } from '@engine/test-kit/scenes';
import { enableCulling, type Culling } from '@engine/visibility/babylon';
import { createRooms } from './babylon-rooms';
import { randomView, Tally } from './rooms';

export interface Run {
  views: number;
  width?: number;
  seed?: number;
  kit?: boolean;
  antialias?: boolean;
  webgpu?: boolean;
  /** Any of: orthographic, two cameras, intermediate, aggressive, frame graph, right-handed, reversed, shadows, highlight, bake. */
  setUp?: string[];
}

async function createEngine({ width = 160, antialias = false, webgpu }: Partial<Run>): Promise<AbstractEngine> {
  const canvas = Object.assign(document.createElement('canvas'), { width, height: (width * 9) / 16 });
  if (!webgpu) return new Engine(canvas, antialias, { stencil: true });
  const { WebGPUEngine } = await import('@babylonjs/core/Engines/webgpuEngine.js');
  await import('@babylonjs/core/Engines/WebGPU/Extensions/index.js');
  const engine = new WebGPUEngine(canvas, { antialias });
  await engine.initAsync();
  return engine;
}

/** Draws the scene with culling and then without. */
async function compare(what: string, scene: Scene, culling: Culling, tally: Tally): Promise<void> {
  const engine = scene.getEngine();
  const draw = async (counter: 'culledTriangles' | 'allTriangles') => {
    culling.enabled = counter === 'culledTriangles';
    engine.beginFrame();
    scene.render();
    tally[counter] += scene.getActiveIndices() / 3;
    const reading = engine.readPixels(0, 0, engine.getRenderWidth(), engine.getRenderHeight());
    engine.endFrame();
    return new Uint32Array((await reading).buffer);
  };
  tally.compare(what, await draw('culledTriangles'), await draw('allTriangles'));
}

/** `whenReadyAsync` looks only ten times a second. */
async function whenReady(scene: Scene): Promise<void> {
  while (!scene.isReady()) await new Promise((resolve) => setTimeout(resolve, 2));
}

async function useFrameGraph(scene: Scene, camera: FreeCamera): Promise<void> {
  const graph = new FrameGraph(scene);
  const clear = Object.assign(new FrameGraphClearTextureTask('clear', graph), {
    clearDepth: true,
    targetTexture: backbufferColorTextureHandle,
    depthTexture: backbufferDepthStencilTextureHandle,
  });
  const draw = Object.assign(new FrameGraphObjectRendererTask('draw', graph, scene), {
    camera,
    objectList: { meshes: scene.meshes, particleSystems: [] },
    targetTexture: clear.outputTexture,
    depthTexture: clear.outputDepthTexture,
  });
  graph.addTask(clear);
  graph.addTask(draw);
  await graph.buildAsync();
  scene.frameGraph = graph;
}

/** Changes the rooms and the view again and again, and compares the very next frame. */
export async function compareBabylon(run: Run): Promise<Tally> {
  const has = (name: string) => run.setUp?.includes(name) ?? false;
  const random = createRandom(run.seed ?? 1);
  const engine = await createEngine(run);
  engine.useReverseDepthBuffer = has('reversed');
  const scene = new Scene(engine);
  scene.useRightHandedSystem = has('right-handed');
  scene.performancePriority = has('aggressive') ? 2 : has('intermediate') ? 1 : 0;
  scene.autoClear = true;
  const { camera, coins, changes, makeOrthographic } = await createRooms(scene, random, run.kit ?? false);
  const cameras = [camera];
  if (has('orthographic')) makeOrthographic();
  if (has('two cameras')) {
    cameras.push(new FreeCamera('second', new Vector3(), scene));
    cameras.forEach((each, i) => (each.viewport = new Viewport(i / 2, 0, 0.5, 1)));
    scene.activeCameras = cameras;
  }
  if (has('shadows')) {
    const sun = new DirectionalLight('sun', new Vector3(1, -0.7, 0.4), scene);
    new ShadowGenerator(128, sun).getShadowMap().renderList = [...scene.meshes];
    for (const mesh of scene.meshes) if (!mesh.isAnInstance) mesh.receiveShadows = true;
  }
  if (has('highlight'))
    new HighlightLayer('highlight', scene).addMesh(scene.getMeshByName('blob') as Mesh, Color3.Red());
  if (has('frame graph')) await useFrameGraph(scene, camera);

  const tally = new Tally();
  const onWarning = (text: string) => tally.warnings.push(text);
  const culling = await enableCulling(scene, { onWarning, bake: has('bake'), cellSize: 8, cache: null });
  // An aggressive scene with no culling does not follow changes of material, so there is nothing to compare with.
  const names = Object.keys(changes).filter(
    (name) => scene.performancePriority === 0 || /move|turn|enable|scatter/.test(name),
  );
  for (let view = 0; view < run.views; view++) {
    const name = has('bake') && view < run.views / 2 ? 'scatter' : names[Math.floor(random() * names.length)];
    changes[name]();
    for (const each of cameras) {
      const { eye, target } = randomView(random);
      each.position.fromArray(eye);
      each.setTarget(Vector3.FromArray(target));
      each.minZ = random() < 0.3 ? 1 : 0.1;
    }
    await whenReady(scene);
    await compare(`view ${view}, after ${name}`, scene, culling, tally);
  }
  if (coins.thinInstanceCount !== 200) tally.faults.push('The count of thin instances was changed.');
  engine.dispose();
  return tally;
}

/** Each scene of the table stands among small boxes, and is seen from all round. */
export async function compareTable(): Promise<Tally> {
  const engine = await createEngine({ width: 96 });
  const tally = new Tally();
  for (const [name, { build }] of Object.entries(SCENES)) {
    const scene = new Scene(engine);
    const random = createRandom(2);
    const camera = new FreeCamera('camera', new Vector3(), scene);
    new HemisphericLight('sky', new Vector3(0.3, 1, 0.6), scene);
    build(scene);
    const speck = CreateBox('speck', { size: 0.15 }, scene);
    speck.material = Object.assign(new StandardMaterial('red', scene), { emissiveColor: Color3.Red() });
    for (let i = 0; i < 60; i++)
      speck.createInstance('speck').position.set(6 * random() - 3, 3 * random() - 1.5, 6 * random() - 3);
    const culling = await enableCulling(scene, { onWarning: () => tally.warnings.push(name) });
    await whenReady(scene);
    for (let view = 0; view < 4; view++) {
      camera.position.set(6 * Math.sin(1.7 * view), view - 1, -6 * Math.cos(1.7 * view));
      camera.setTarget(Vector3.Zero());
      await compare(name, scene, culling, tally);
    }
    scene.dispose();
  }
  engine.dispose();
  return tally;
}

/** Whether a crate behind a wall is drawn: as it is, while the wall waits for a texture, and afterwards. */
export async function hideBehindLoadingWall(): Promise<boolean[]> {
  const engine = await createEngine({});
  const scene = new Scene(engine);
  new FreeCamera('camera', new Vector3(0, 0, -5), scene);
  const material = new StandardMaterial('wall', scene);
  CreateBox('wall', { width: 20, height: 9, depth: 0.5 }, scene).material = material;
  const crate = CreateBox('crate', {}, scene);
  crate.position.z = 5;
  const culling = await enableCulling(scene);
  const isDrawn = () => (scene.render(), culling.isVisible(crate));
  await whenReady(scene);
  const answers = [isDrawn()];
  material.diffuseTexture = new Texture(document.createElement('canvas').toDataURL(), scene);
  answers.push(isDrawn());
  await whenReady(scene);
  answers.push(isDrawn());
  engine.dispose();
  return answers;
}
