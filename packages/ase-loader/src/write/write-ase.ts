import { EngineError } from '@engine/math';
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

/** The most characters that a string holds in V8, which allows the fewest. */
const MOST_CHARACTERS = 2 ** 29 - 24;

/**
 * Turns scene data into the text of an ASE file, Z up. Clips are laid end to end and named in comments, from which
 * `parseAse` restores them. A string holds about a million triangles: for more, use {@link writeAsePieces}.
 * @example writeFileSync('doll.ase', writeAse({ nodes, materials, clips }));
 */
export function writeAse(scene: Pick<SceneData, 'nodes'> & Partial<SceneData>, options: WriteOptions = {}): string {
  const decoder = new TextDecoder();
  let text = '';
  for (const piece of writeAsePieces(scene, options)) {
    // A piece ends on a whole character.
    const more = decoder.decode(piece);
    if (text.length + more.length > MOST_CHARACTERS) {
      const cause = `The file needs more than the ${MOST_CHARACTERS} characters that a string can hold.`;
      throw new EngineError('LIMIT_EXCEEDED', `${cause} Write it with writeAsePieces.`);
    }
    text += more;
  }
  return text;
}

/**
 * Gives the file of {@link writeAse} as pieces of UTF-8, each made when it is asked for, so that a file of any size
 * needs little memory. Leave the scene as it is until you have the last piece.
 * @example await writeFile('city.ase', writeAsePieces(scene)); // From node:fs/promises
 * @example const blob = new Blob([...writeAsePieces(scene)]);
 */
export function* writeAsePieces(
  scene: Pick<SceneData, 'nodes'> & Partial<SceneData>,
  options: WriteOptions = {},
): Generator<Uint8Array<ArrayBuffer>, void> {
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
  for (const [index, { kind }] of nodes.entries()) {
    if (writing.targets.has(index)) continue;
    // Members name the group's node as their parent, so the block need hold only that node.
    if (kind === 'group') text.block(`GROUP "${writing.names[index]}"`, () => writeObject(writing, index));
    else writeObject(writing, index);
    yield* text.fullPieces();
  }
  yield* text.fullPieces();
  yield text.lastPiece();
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
  const firstOfName = new Map(names.map((name, index) => [name, index] as const).reverse());
  const nextNumbers = new Map<string, number>();
  const rename = (index: number): void => {
    const name = names[index];
    let number = nextNumbers.get(name) ?? 2;
    while (firstOfName.has(`${name} ${number}`)) number++;
    nextNumbers.set(name, number + 1);
    firstOfName.set((names[index] = `${name} ${number}`), index);
  };
  const latest = new Map<string, number>();
  nodes.forEach(({ parent, mesh }, index) => {
    if (parent >= 0 && (latest.get(names[parent]) ?? parent) !== parent) rename(parent);
    for (const joint of mesh?.skin?.joints ?? []) if (firstOfName.get(names[joint]) !== joint) rename(joint);
    latest.set(names[index], index);
  });
  return names;
}
