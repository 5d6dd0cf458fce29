import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { enableShadows, type ShadowOptions, type ShadowStats } from '@engine/render-babylon';
import { CASES, paintLights } from '../test/shadows/cases';
import { checkCase, createJudge, type CaseResult } from '../test/shadows/check';
import { createForest, createHall, type HallOptions, type PosedScene } from '../test/shadows/kit-scenes';
import { checkMesh, type MeshCheck } from '../test/shadows/levels';
import type { Score } from '../test/shadows/oracle';
import {
  createEngine,
  describeRenderer,
  drawFrame,
  photograph,
  settle,
  type Api,
  type PlainMesh,
} from '../test/shadows/page-tools';
import { addCascades, addCubeMaps } from './peers';
import { createMazeScene, type MazeOptions } from './scenes';

// Every export takes and returns plain data, and needs nothing but this page.

interface Canvas {
  api?: Api;
  width?: number;
  height?: number;
}

export type SceneChoice =
  | ({ scene: 'maze' } & MazeOptions)
  | ({ scene: 'hall' } & HallOptions)
  | { scene: 'forest'; pines?: number; lights?: 1 };

/** Ours, by default or held to one method; Babylon's maps, drawn in every frame or once; or no shadows. */
export type Contender = 'ours' | 'our maps' | 'our volumes' | 'peer' | 'peer once' | 'none';

async function withEngine<Result>(
  { api = 'webgl2', width = 1280, height = 720, lights = 8 }: Canvas & { lights?: number },
  work: (engine: AbstractEngine) => Promise<Result>,
): Promise<Result> {
  const engine = await createEngine(api, width, height);
  // Babylon spends a uniform buffer on each light, and there are about 12. Without them WebGL can take more lights.
  if (!engine.isWebGPU && lights > 9) (engine as Engine).disableUniformBuffers = true;
  try {
    return await work(engine);
  } finally {
    engine.dispose();
  }
}

export function renderer(api: Api = 'webgl2'): Promise<string> {
  return withEngine({ api, width: 4, height: 4 }, async (engine) => describeRenderer(engine));
}

/** On WebGPU, Babylon's own lighting takes no more lights than this. */
const MOST_WEBGPU_LIGHTS = 8;

async function create(engine: AbstractEngine, choice: SceneChoice): Promise<PosedScene> {
  const posed = await (choice.scene === 'maze'
    ? createMazeScene(engine, choice)
    : choice.scene === 'hall'
      ? createHall(engine, choice)
      : createForest(engine, choice));
  if (engine.isWebGPU && posed.lights.length === MOST_WEBGPU_LIGHTS) posed.scene.getLightByName('sky')?.dispose();
  return posed;
}

function addShadows({ scene, lights }: PosedScene, contender: Contender): { dispose(): void; stats?: ShadowStats } {
  if (contender === 'none') return { dispose: () => undefined };
  if (contender.startsWith('our'))
    return enableShadows(scene, { method: contender.split(' ')[1] as ShadowOptions['method'] });
  const generators = lights.map((light) =>
    light.getTypeID() === 1 ? addCascades(light) : addCubeMaps(light, contender === 'peer once'),
  );
  return { dispose: () => generators.forEach((generator) => generator.dispose()) };
}

/** Waits until the GPU has drawn everything. */
async function finish(engine: AbstractEngine): Promise<void> {
  if (engine.isWebGPU) await (engine as WebGPUEngine)._device.queue.onSubmittedWorkDone();
  else await engine.readPixels(0, 0, 1, 1);
}

const median = (values: number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

async function timeFrames({ scene, pose }: PosedScene, first: number, frames: number): Promise<number> {
  const start = performance.now();
  for (let frame = first; frame < first + frames; frame++) {
    pose(frame);
    drawFrame(scene);
  }
  await finish(scene.getEngine());
  return (performance.now() - start) / frames;
}

/** Ours takes this many frames to find out what moves, and which method suits. */
const WARM_UP = 24;

/** Lets the page fetch the code for volumes, as a game does between its frames. */
const pause = (): Promise<void> => new Promise((resolve) => setTimeout(resolve, 20));

/** Draws the frames before the timed ones. The camera fills one pixel of each, since its picture is not kept. */
async function warmUp(posed: PosedScene, frames: number): Promise<void> {
  const { scene } = posed;
  const engine = scene.getEngine() as Engine;
  const observers = [
    scene.onBeforeDrawPhaseObservable.add(() => engine.enableScissor(0, 0, 1, 1)),
    scene.onAfterDrawPhaseObservable.add(() => engine.disableScissor()),
  ];
  for (let frame = WARM_UP - frames; frame < WARM_UP; frame++) {
    await timeFrames(posed, frame, 1);
    await pause();
    await settle(scene);
  }
  for (const observer of observers) observer.remove();
}

export interface FrameTimes {
  /** For each contender: its median and longest milliseconds a frame, and the median of the first one's time over its own. */
  times: Partial<Record<Contender, { milliseconds: number; longest: number; ratio: number }>>;
  stats: ShadowStats | undefined;
}

/** Times whole frames, GPU included, with each contender in turn in every round. One that cannot compile is left out. */
export function frameTimes(
  options: SceneChoice & Canvas & { contenders: Contender[]; frames: number; rounds: number },
): Promise<FrameTimes> {
  return withEngine(options, async (engine) => {
    const entries = [];
    for (const name of options.contenders) {
      const posed = await create(engine, options);
      const { stats } = addShadows(posed, name);
      if (await compilesInFull(posed, name)) entries.push({ name, posed, stats, times: [] as number[] });
    }
    for (const { posed, stats } of entries) await warmUp(posed, stats ? WARM_UP : 1);
    for (let round = 0; round < options.rounds; round++) {
      for (const { posed, times } of entries)
        times.push(await timeFrames(posed, WARM_UP + round * options.frames, options.frames));
    }
    const [first] = entries;
    const summarise = (times: number[]) => ({
      milliseconds: median(times),
      longest: Math.max(...times),
      ratio: median(times.map((time, round) => first.times[round] / time)),
    });
    return {
      times: Object.fromEntries(entries.map(({ name, times }) => [name, summarise(times)])),
      stats: first.stats,
    };
  });
}

/** Where a shader has too many lights, Babylon quietly drops some, and would then be timed on less work. */
async function compilesInFull({ scene, lights }: PosedScene, contender: Contender): Promise<boolean> {
  Logger.LogLevels = contender.startsWith('peer') ? Logger.NoneLogLevel : Logger.AllLogLevel;
  await settle(scene);
  Logger.LogLevels = Logger.AllLogLevel;
  if (!contender.startsWith('peer')) return true;
  const mesh = scene.meshes.find((each) => each.subMeshes?.length && !each.isAnInstance);
  const effect = mesh?.subMeshes[0]._getDrawWrapper(scene.activeCamera?.renderPassId)?.effect;
  return effect?.defines.match(/#define SHADOW\d+/g)?.length === lights.length;
}

/** Scores contenders against the ray oracle, on three lights of the timed scene. The others stay, and are black. */
export function scores(
  options: SceneChoice & Canvas & { contenders: Contender[]; stride?: number; firstLight?: number },
): Promise<Partial<Record<Contender, Score>>> {
  return withEngine(options, async (engine) => {
    const { contenders, stride, firstLight = 0 } = options;
    const posed = await create(engine, options);
    const { scene, lights, pose } = posed;
    const judged = lights.slice(firstLight, firstLight + 3);
    for (const light of lights) light.diffuse = light.specular = Color3.Black();
    paintLights(judged);
    pose(WARM_UP);
    const { judge } = await createJudge(scene, judged, { stride });
    const results: Partial<Record<Contender, Score>> = {};
    for (const contender of contenders) {
      const shadows = addShadows(posed, contender);
      await settle(scene);
      // Babylon's maps start compiling some of their shaders only when they are first drawn.
      await warmUp(posed, shadows.stats ? WARM_UP : 1);
      pose(WARM_UP);
      results[contender] = judge(await photograph(scene));
      shadows.dispose();
    }
    return results;
  });
}

/** A picture to look at, as a data URL. */
export function picture(options: SceneChoice & Canvas & { contender?: Contender; radius?: number; name?: string }) {
  return withEngine(options, async (engine) => {
    const posed = await create(engine, options);
    for (const light of posed.lights) light.radius = options.radius ?? light.radius;
    const { stats } = addShadows(posed, options.contender ?? 'ours');
    await settle(posed.scene);
    drawFrame(posed.scene);
    return { name: options.name, stats, png: engine.getRenderingCanvas()?.toDataURL() };
  });
}

const crowds: Record<string, ReturnType<typeof createCrowd>> = {};

/** The shadows run in two places: before the camera's render targets, and in each draw of a material. */
async function createCrowd(choice: SceneChoice) {
  const posed = await create(await createEngine('webgl2', 32, 18), choice);
  const { scene } = posed;
  const clock = new Float64Array(2);
  scene.onBeforeRenderTargetsRenderObservable.add(() => void (clock[0] -= performance.now()));
  const { stats } = enableShadows(scene);
  scene.onBeforeRenderTargetsRenderObservable.add(() => void (clock[0] += performance.now()));
  // Reading the clock costs more than one bind, so a frame's binds are noted, and then made again in one go.
  const binds: (() => void)[] = [];
  await settle(scene);
  const materials = new Set(scene.meshes.map(({ material }) => material));
  const plugins = [...materials].flatMap((material) => material?.pluginManager?.getPlugin('ShadowLightLoop') ?? []);
  if (plugins.length === 0) throw new Error('No material has the light loop.');
  for (const plugin of plugins) {
    const bind = plugin.hardBindForSubMesh.bind(plugin);
    plugin.hardBindForSubMesh = (buffer, from, engine, subMesh) => {
      const [material, effect] = [scene.getCachedMaterial(), scene.getCachedEffect()];
      binds.push(() => {
        scene._cachedMaterial = material as never;
        scene._cachedEffect = effect as never;
        bind(buffer, from, engine, subMesh);
      });
      bind(buffer, from, engine, subMesh);
    };
  }
  scene.render();
  for (const plugin of plugins) Reflect.deleteProperty(plugin, 'hardBindForSubMesh');
  return { ...posed, stats, clock, binds };
}

/**
 * The milliseconds that the shadows take of the main thread: the median over batches of ten frames, since the page's
 * clock is coarse. The scene is kept between calls, by its name. `dry` drops the draws at the WebGL context, so that a software
 * renderer can warm the code up.
 */
export async function cpuTime(
  options: SceneChoice & { name: string; frames: number; warmups?: number; dry?: boolean },
) {
  const { frames, warmups = 0, dry } = options;
  const { scene, pose, stats, clock, binds } = await (crowds[options.name] ??= createCrowd(options));
  const engine = scene.getEngine() as Engine;
  const dropped = ['drawArrays', 'drawElements', 'drawArraysInstanced', 'drawElementsInstanced', 'clear'];
  for (const name of dry ? dropped : []) Reflect.set(engine._gl, name, () => undefined);
  const batches: number[] = [];
  const replay = (): void => {
    clock[1] -= performance.now();
    for (const bind of binds) bind();
    clock[1] += performance.now();
  };
  const observer = scene.onAfterDrawPhaseObservable.add(replay, -1, true);
  for (let frame = -warmups; frame < frames; frame++) {
    if (frame % 10 === 0) clock.fill(0);
    pose(frame + warmups);
    drawFrame(scene);
    if (frame >= 0 && frame % 10 === 9) batches.push((clock[0] + clock[1]) / 10);
    if (!dry || frame % 10 === 0) await finish(engine);
    if (frame < 0 && frame % 50 === 0) await pause();
  }
  observer.remove();
  for (const name of dropped) Reflect.deleteProperty(engine._gl, name);
  return { milliseconds: median(batches), stats };
}

/** Scores a level or a model against the ray oracle. */
export function meshScores(mesh: PlainMesh, options: Canvas & MeshCheck): Promise<Score[]> {
  return withEngine(options, (engine) => checkMesh(engine, mesh, options));
}

/** Scores each kind of caster, material and camera against the ray oracle. */
export function caseScores(canvas: Canvas, pattern = ''): Promise<Record<string, CaseResult>> {
  return withEngine(canvas, async (engine) => {
    const results: Record<string, CaseResult> = {};
    for (const name of Object.keys(CASES)) if (name.match(pattern)) [results[name]] = await checkCase(engine, name);
    return results;
  });
}
