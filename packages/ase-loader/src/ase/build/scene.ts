import { EngineError } from '@engine/math';
import { cutClip } from '../../animation/clips';
import type { Clip, Timeline } from '../../animation/types';
import { Motion } from '../../controllers/motion';
import type { Report } from '../../read/report';
import type { SceneData } from '../../scene/types';
import type { FileBlock } from '../blocks/file';
import { parseClipComment } from '../clip-comments';
import { readClock } from './clock';
import { linkObjects } from './link';
import { buildGeometry } from './mesh';

/** Links and converts what was read. It empties the objects as it goes, so that their memory can be reused. */
export function buildScene(file: FileBlock, report: Report): SceneData {
  const { scale } = file;
  const objects = linkObjects(file.objects, scale, report);
  const nodes = objects.map(({ node }) => node);
  const clock = readClock(file, objects);
  const motion = new Motion(objects, { nodes, clock, scale, report });
  let nodesByName: Map<string, number> | undefined;
  const findBone = (wanted: string): number | undefined =>
    (nodesByName ??= new Map(nodes.map(({ name }, index) => [name, index] as const).reverse())).get(wanted);
  const build = { nodes, clock, scale, report, motion, findBone };
  objects.forEach((object, index) => {
    object.skin ??= file.skins.get(object.node.name);
    file.skins.delete(object.node.name);
    buildGeometry(object, index, object.materials ?? file.materialLists[0], build);
    object.mesh = object.plain = object.frames = object.animation = undefined;
  });

  const scene: SceneData = { nodes, materials: file.materialLists.flatMap(({ all }) => all), clips: [], warnings: [] };
  const tracks = motion.tracks.flat();
  if (file.scene || tracks.length > 0) {
    const { firstFrame, lastFrame, frameRate, ticksPerFrame } = clock;
    scene.timeline = { firstFrame, lastFrame, frameRate, ticksPerFrame, tracks };
    if (tracks.length > 0) scene.clips = cutClips(file, scene.timeline, report);
  }
  if (file.scene?.ambient) scene.ambient = file.scene.ambient;
  if (file.scene?.background) scene.background = file.scene.background;
  scene.warnings = report.finish();
  return scene;
}

function cutClips({ comments }: FileBlock, timeline: Timeline, report: Report): Clip[] {
  const clips: Clip[] = [];
  const keysInFile = timeline.tracks.reduce((sum, { times }) => sum + times.length, 0);
  let keysInClips = 0;
  for (const { value, offset } of comments) {
    const named = parseClipComment(value);
    if (!named) continue;
    report.addToTotal('clipTracks', timeline.tracks.length, offset);
    try {
      clips.push(cutClip(timeline, named.name, named));
    } catch (error) {
      if (!(error instanceof EngineError)) throw error;
      report.warn('BAD_CLIP', offset, error.message);
      continue;
    }
    // Clips that overlap copy keys.
    for (const { times } of clips[clips.length - 1].tracks) keysInClips += times.length;
    report.limit('computedKeys', keysInClips - keysInFile, offset);
  }
  return clips.length > 0 ? clips : [cutClip(timeline, 'default')];
}
