import { colorAt, type Color } from '../../scene/material';
import type { AseReader } from '../text/reader';

/** That of 3ds Max. */
const TICKS_A_SECOND = 4800;

/** What `*SCENE` states. */
export interface SceneBlock {
  firstFrame?: number;
  lastFrame?: number;
  frameRate?: number;
  ticksPerFrame?: number;
  ambient?: Color;
  background?: Color;
}

/** What an object needs to know of the file that comes before it. */
export interface FileSettings {
  /** What the caller wants lengths multiplied by. */
  scale: number;
  scene?: SceneBlock;
}

export function readScene(reader: AseReader): SceneBlock {
  const scene: SceneBlock = {};
  const readRate = (): number | undefined => {
    const rate = reader.number();
    if (rate >= 1e-3 && rate <= 1e9) return rate;
    reader.report.warn('BAD_NUMBER', reader.start, `${rate} is no usable rate. That of 3ds Max was used.`);
    return undefined;
  };
  reader.block('scene', (keyword) => {
    if (keyword === 'SCENE_FIRSTFRAME') scene.firstFrame = reader.number();
    else if (keyword === 'SCENE_LASTFRAME') scene.lastFrame = reader.number();
    else if (keyword === 'SCENE_FRAMESPEED') scene.frameRate = readRate();
    else if (keyword === 'SCENE_TICKSPERFRAME') scene.ticksPerFrame = readRate();
    else if (keyword === 'SCENE_AMBIENT_STATIC') scene.ambient = colorAt(reader.numbers(3));
    else scene.background = colorAt(reader.numbers(3));
  });
  return scene;
}

/** The rates that a file states, and for the others those of 3ds Max. */
export function ratesOf(scene: SceneBlock): { frameRate: number; ticksPerFrame: number } {
  const frameRate = scene.frameRate ?? TICKS_A_SECOND / (scene.ticksPerFrame ?? 160);
  return { frameRate, ticksPerFrame: scene.ticksPerFrame ?? TICKS_A_SECOND / frameRate };
}
