import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { Engine } from '@babylonjs/core/Engines/engine.js';
import type { WebGPUEngine } from '@babylonjs/core/Engines/webgpuEngine.js';
import { Logger } from '@babylonjs/core/Misc/logger.js';
import { enableShadows, type ShadowStats } from '@engine/render-babylon';
import { CASES, paintLights } from '../test/shadows/cases';
import { checkCase, createJudge, type CaseResult } from '../test/shadows/check';
import type { Score } from '../test/shadows/oracle';
import { createEngine, describeRenderer, drawFrame, photograph, settle, type Api } from '../test/shadows/stage';
import { addShadowMaps, createMazeScene, type MazeOptions, type MazeScene } from './scenes';

// Every export takes and returns plain data, and needs nothing but this page.

export { checkMesh } from '../test/shadows/levels';

interface Canvas {
  api?: Api;
  width?: number;
  height?: number;
}

async function withEngine<Result>(
  { api = 'webgl2', width = 1280, height = 720 }: Canvas,
  work: (engine: AbstractEngine) => Promise<Result>,
): Promise<Result> {
  const engine = await createEngine(api, width, height);
  try {
    return await work(engine);
  } finally {
    engine.dispose();
  }
}

export function renderer(api: Api = 'webgl2'): Promise<string> {
  return withEngine({ api, width: 4, height: 4 }, async (engine) => describeRenderer(engine));
}

/** Waits until the GPU has drawn everything. */
async function finish(engine: AbstractEngine): Promise<void> {
  if (engine.isWebGPU) await (engine as WebGPUEngine)._device.queue.onSubmittedWorkDone();
  else await engine.readPixels(0, 0, 1, 1);
}

const median = (values: number[]): number => values.sort((a, b) => a - b)[values.length >> 1];

async function timeRound({ scene, pose }: MazeScene, first: number, frames: number): Promise<number> {
  const start = performance.now();
  for (let frame = first; frame < first + frames; frame++) {
    pose(frame);
    drawFrame(scene);
  }
  await finish(scene.getEngine());
  return (performance.now() - start) / frames;
}

export interface FrameTimes {
  /** Median milliseconds a frame. `maps` is null where Babylon cannot compile a shader for so many shadowed lights. */
  volumes: number;
  maps: number | null;
}

/** Times whole frames, GPU included, with each method in turn in every round. */
export function frameTimes(options: MazeOptions & Canvas & { frames: number; rounds: number }): Promise<FrameTimes> {
  return withEngine(options, async (engine) => {
    // Babylon spends a uniform buffer on each light, and there are about 12. Without them WebGL can take more lights.
    if (!engine.isWebGPU && options.lights > 9) (engine as Engine).disableUniformBuffers = true;
    const ours = createMazeScene(engine, options);
    enableShadows(ours.scene);
    const peer = createMazeScene(engine, options);
    addShadowMaps(peer.scene, peer.lights);
    const contenders = (await compilesInFull(peer)) ? [ours, peer] : [ours];
    await settle(ours.scene);
    const times = contenders.map((): number[] => []);
    for (let round = 0; round <= options.rounds; round++) {
      for (const [index, contender] of contenders.entries()) {
        const time = await timeRound(contender, round * options.frames, options.frames);
        if (round > 0) times[index].push(time);
      }
    }
    return { volumes: median(times[0]), maps: times[1] ? median(times[1]) : null };
  });
}

/** Where a shader has too many lights, Babylon quietly drops some, and would then be timed on less work. */
async function compilesInFull({ scene, lights }: MazeScene): Promise<boolean> {
  Logger.LogLevels = Logger.NoneLogLevel;
  await settle(scene);
  Logger.LogLevels = Logger.AllLogLevel;
  const effect = scene.meshes[0].subMeshes[0]._getDrawWrapper(scene.activeCamera?.renderPassId)?.effect;
  return effect?.defines.match(/#define SHADOW\d+/g)?.length === lights.length;
}

/** Scores both methods against the ray oracle, on the first three lights of the timed scene. */
export function mazeScores(options: MazeOptions & Canvas): Promise<{ volumes: Score; maps: Score }> {
  return withEngine(options, async (engine) => {
    const { scene, lights } = createMazeScene(engine, options);
    for (const light of lights.splice(3)) light.dispose();
    paintLights(lights);
    const { judge } = await createJudge(scene, lights);
    const shadows = enableShadows(scene);
    const volumes = judge(await photograph(scene));
    shadows.dispose();
    addShadowMaps(scene, lights);
    return { volumes, maps: judge(await photograph(scene)) };
  });
}

const crowds: Partial<Record<Api, ReturnType<typeof createCrowd>>> = {};

/** The shadows run in two places: before the camera's render targets, and in each draw of a material. Both are timed. */
async function createCrowd(api: Api): Promise<MazeScene & { stats: ShadowStats; clock: Float64Array }> {
  const maze = createMazeScene(await createEngine(api, 32, 18), { lights: 16, movers: 50 });
  const { scene } = maze;
  const clock = new Float64Array(1);
  scene.onBeforeRenderTargetsRenderObservable.add(() => void (clock[0] -= performance.now()));
  const { stats } = enableShadows(scene);
  scene.onBeforeRenderTargetsRenderObservable.add(() => void (clock[0] += performance.now()));
  const plugin = scene.meshes[0].material?.pluginManager?.getPlugin('ShadowLightLoop');
  if (!plugin) throw new Error('The material has no light loop.');
  const bind = plugin.hardBindForSubMesh.bind(plugin);
  plugin.hardBindForSubMesh = (buffer, from, engine, subMesh) => {
    clock[0] -= performance.now();
    bind(buffer, from, engine, subMesh);
    clock[0] += performance.now();
  };
  await settle(scene);
  return { ...maze, stats, clock };
}

/**
 * The milliseconds that the shadows take of the main thread, with 16 lights and 50 moving casters: the median over
 * batches of ten frames, since the page's clock is coarse. The scene is kept between calls.
 * `dry` drops the draws at the WebGL context, so that a software renderer can warm the code up.
 */
export async function cpuTime({
  frames,
  warmups = 0,
  dry,
  api = 'webgl2',
}: Canvas & { frames: number; warmups?: number; dry?: boolean }): Promise<{
  milliseconds: number;
  shadowedLights: number;
}> {
  const { scene, pose, stats, clock } = await (crowds[api] ??= createCrowd(api));
  const engine = scene.getEngine() as Engine;
  const draws = { drawArrays: () => undefined, drawElements: () => undefined };
  if (dry) Object.assign(engine._gl, draws);
  const batches: number[] = [];
  for (let frame = -warmups; frame < frames; frame++) {
    if (frame % 10 === 0) clock[0] = 0;
    pose(frame);
    drawFrame(scene);
    if (frame >= 0 && frame % 10 === 9) batches.push(clock[0] / 10);
    if (!dry || frame % 10 === 0) await finish(engine);
  }
  if (dry) for (const name of Object.keys(draws)) Reflect.deleteProperty(engine._gl, name);
  return { milliseconds: median(batches), shadowedLights: stats.shadowedLights };
}

/** Scores each kind of caster, material and camera against the ray oracle. */
export function caseScores(canvas: Canvas, pattern = ''): Promise<Record<string, CaseResult>> {
  return withEngine(canvas, async (engine) => {
    const results: Record<string, CaseResult> = {};
    for (const name of Object.keys(CASES)) if (name.match(pattern)) results[name] = await checkCase(engine, name);
    return results;
  });
}
