import { checkCount } from '@engine/math/check';
import { createPose } from '../animation/pose';
import { groupByNode } from '../animation/tracks';
import { formatClipComment } from '../ase/clip-comments';
import type { NodeData, SceneData } from '../scene/types';
import { MaterialTable, writeMaterials } from './materials';
import { writeObject, type Writing } from './objects';
import { scheduleClips } from './schedule';
import { AseText, writableName } from './text';

/** How to write an ASE file. */
export interface WriteOptions {
  /** Decimal places of positions, UVs and vertex colours, from 1 to 12. @defaultValue 6 */
  decimals?: number;
}

/**
 * Turns scene data into the text of an ASE file, Z up. Clips are laid end to end and named in comments, from which
 * `parseAse` restores them.
 * @example writeFileSync('doll.ase', writeAse({ nodes, materials, clips }));
 */
export function writeAse(scene: Pick<SceneData, 'nodes'> & Partial<SceneData>, options: WriteOptions = {}): string {
  const decimals = checkCount('decimals', options.decimals ?? 6, 1, 12, 'BAD_ARGUMENT');
  const { nodes, materials = [], clips = [] } = scene;
  const text = new AseText(decimals);
  const timeline = scheduleClips({ ...scene, clips });
  const writing: Writing = {
    text,
    nodes,
    timeline,
    pose: createPose(scene),
    names: chooseNames(nodes),
    materials: new MaterialTable({ nodes, materials }),
    tracks: groupByNode(timeline.tracks),
    targets: findTargets(nodes),
  };
  text.line('3DSMAX_ASCIIEXPORT', 200);
  text.name('COMMENT', '@engine/ase-loader');
  for (const { clip, from, to } of timeline.ranges) {
    text.name('COMMENT', formatClipComment(clip.name, text.number(from, 6), text.number(to, 6), clip.loop));
  }
  text.block('SCENE', () => {
    text.line('SCENE_FIRSTFRAME', timeline.firstFrame);
    text.line('SCENE_LASTFRAME', timeline.lastFrame);
    text.line('SCENE_FRAMESPEED', timeline.frameRate);
    text.line('SCENE_TICKSPERFRAME', timeline.ticksPerFrame);
    if (scene.background) text.color('SCENE_BACKGROUND_STATIC', scene.background);
    if (scene.ambient) text.color('SCENE_AMBIENT_STATIC', scene.ambient);
  });
  writeMaterials(text, writing.materials);
  nodes.forEach(({ kind }, index) => {
    if (writing.targets.has(index)) return;
    // Members name the group's node as their parent, so the block need hold only that node.
    if (kind === 'group') text.block(`GROUP "${writing.names[index]}"`, () => writeObject(writing, index));
    else writeObject(writing, index);
  });
  return text.toString();
}

/** The format gives a target no parent and no content. Any other node that is aimed at is written on its own. */
function findTargets(nodes: NodeData[]): Set<number> {
  const aimedAt = nodes.flatMap(({ target, camera, light }) =>
    target !== undefined && (camera || light) ? target : [],
  );
  return new Set(aimedAt.filter((target) => nodes[target]?.kind === 'target' && nodes[target].parent < 0));
}

/** Parents and bones go by name, so one that a reader would take for another node gets a number. */
function chooseNames(nodes: NodeData[]): string[] {
  const names = nodes.map(({ name }) => writableName(name));
  const taken = new Set(names);
  const rename = (index: number): void => {
    let number = 2;
    while (taken.has(`${names[index]} ${number}`)) number++;
    taken.add((names[index] = `${names[index]} ${number}`));
  };
  const latest = new Map<string, number>();
  nodes.forEach(({ parent, mesh }, index) => {
    if (parent >= 0 && (latest.get(names[parent]) ?? parent) !== parent) rename(parent);
    for (const joint of mesh?.skin?.joints ?? []) if (names.indexOf(names[joint]) !== joint) rename(joint);
    latest.set(names[index], index);
  });
  return names;
}
