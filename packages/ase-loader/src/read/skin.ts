import type { Skin } from '../scene/types';
import { gather } from '../scene/vertices';
import { quote, type Report } from './report';

/** Skin weights as they are written. */
export interface SkinBlock {
  offset: number;
  /** The name of each bone, by its number. */
  bones: Map<number, string>;
  /** A vertex, a bone and a weight for each influence. */
  influences: number[];
}

/** What a skin is bound to. */
export interface SkinTarget {
  /** The node of the mesh, which holds the vertices that no bone moves. */
  node: number;
  /** The file's vertices. `rowOf` is negative for a number that none has. */
  vertices: { count: number; rowOf(id: number): number };
  /** The row in the file of each built vertex. */
  sources: Int32Array;
  findBone(name: string): number | undefined;
}

/** Keeps each vertex's four strongest influences. */
export function buildSkin(
  { offset, bones, influences }: SkinBlock,
  target: SkinTarget,
  report: Report,
): Skin | undefined {
  const { vertices } = target;
  const joints = new Map<number, number>();
  const jointOf = (node: number): number => joints.get(node) ?? joints.set(node, joints.size).size - 1;
  const jointsByBone = new Map<number, number>();
  for (const [bone, name] of bones) {
    const node = target.findBone(name);
    if (node !== undefined) jointsByBone.set(bone, jointOf(node));
    else report.warn('BAD_SKIN', offset, `The bone ${quote(name)} is not in the file. Its weights were dropped.`);
  }
  if (joints.size === 0) return undefined;

  const indices = new Uint16Array(vertices.count * 4);
  const weights = new Float32Array(vertices.count * 4);
  let [unknown, dropped] = [0, 0];
  for (let i = 0; i < influences.length; i += 3) {
    const [bone, weight] = [influences[i + 1], Math.fround(influences[i + 2])];
    if (bone < 0 || !(weight > 1e-9)) continue;
    const first = vertices.rowOf(influences[i]) * 4;
    const joint = jointsByBone.get(bone);
    if (first < 0 || !bones.has(bone)) unknown++;
    else if (joint !== undefined && !addInfluence({ indices, weights }, first, joint, weight)) dropped++;
  }
  if (unknown > 0)
    report.warn('BAD_SKIN', offset, `${unknown} weights name no listed vertex or bone, and were dropped.`);
  if (dropped > 0) report.warn('BAD_SKIN', offset, `A vertex keeps four weights. ${dropped} weaker ones were dropped.`);
  for (let first = 0; first < weights.length; first += 4) {
    if (weights[first] === 0) addInfluence({ indices, weights }, first, jointOf(target.node), 1);
    const total = weights[first] + weights[first + 1] + weights[first + 2] + weights[first + 3];
    for (let k = first; k < first + 4; k++) weights[k] /= total;
  }
  return {
    joints: [...joints.keys()],
    indices: new Uint16Array(gather(indices, 4, target.sources)),
    weights: gather(weights, 4, target.sources),
  };
}

/** Keeps the four slots from `first` sorted by falling weight. False when an influence had to go. */
function addInfluence(
  { indices, weights }: Pick<Skin, 'indices' | 'weights'>,
  first: number,
  joint: number,
  weight: number,
): boolean {
  let slot = first;
  while (slot < first + 3 && weights[slot] > 0 && indices[slot] !== joint) slot++;
  const fits = weights[slot] === 0 || indices[slot] === joint;
  if (!fits && weight <= weights[slot]) return false;
  const total = fits ? weights[slot] + weight : weight;
  for (; slot > first && weights[slot - 1] < total; slot--) {
    weights[slot] = weights[slot - 1];
    indices[slot] = indices[slot - 1];
  }
  weights[slot] = total;
  indices[slot] = joint;
  return fits;
}
