import { createMat4, createVec3, crossVec3, lengthVec3, multiplyMat4, normalizeVec3 } from '@engine/math';
import { readVec3, subtractVec3, type Mat4Like } from '@engine/math';
import { createPose, writeLocalMatrix } from '../animation/pose';
import { sampleTracks } from '../animation/sample';
import { createTrack } from '../animation/tracks';
import type { Pose, Track } from '../animation/types';
import { decomposeAffine, inverse, product } from '../scene/affine';
import { buildTracks } from './tracks';
import type { NodeKeys, TrackContext } from './types';

const UP = createVec3(0, 1, 0);

/** The tracks of a file's nodes, and where they put a node at a given time. */
export class Motion {
  /** The tracks of each node. */
  readonly tracks: Track[][];
  private pose: Pose | undefined;

  constructor(
    objects: { animation?: NodeKeys; offset: number }[],
    private readonly context: TrackContext,
  ) {
    this.tracks = objects.map(({ animation }, node) =>
      animation ? buildTracks(animation, node, () => this.getPose().rest, context) : [],
    );
    objects.forEach(({ offset }, node) => this.followTarget(node, offset));
  }

  /** A node's world matrix at `time`. Node -1 is the world. */
  worldAt(node: number, time: number, offset: number): Mat4Like {
    const chain = this.chainOf(node);
    this.context.report.addToTotal('computedKeys', chain.length, offset);
    if (chain.every((link) => this.tracks[link].length === 0))
      return this.context.nodes[node]?.worldMatrix ?? createMat4();
    const pose = this.getPose();
    const world = createMat4();
    const local = createMat4();
    for (const link of chain) {
      sampleTracks(this.tracks[link], time, pose);
      multiplyMat4(writeLocalMatrix(pose, link, local), world, world);
    }
    return world;
  }

  /** Most files do not move, and are spared splitting their matrices. */
  private getPose(): Pose {
    return (this.pose ??= createPose(this.context));
  }

  /** A node and its ancestors. */
  private chainOf(node: number): number[] {
    const chain: number[] = [];
    for (let link = node; link >= 0; link = this.context.nodes[link].parent) chain.push(link);
    return chain;
  }

  /** Exported as controller keys, a camera or light with a target has no rotation track: looking at it is implied. */
  private followTarget(node: number, offset: number): void {
    const { nodes, clock } = this.context;
    const { target, parent } = nodes[node];
    if (target === undefined || this.tracks[node].some(({ property }) => property === 'rotation')) return;
    const moving = [...this.chainOf(node), ...this.chainOf(target)].flatMap((link) => this.tracks[link]);
    if (moving.length === 0) return;
    const keyTimes = [...new Set(moving.flatMap((track) => [...track.times]))].sort((a, b) => a - b);
    // Between two keys a straight move is not an even turn.
    const times = keyTimes.flatMap((time, i) => {
      const span = (keyTimes[i + 1] ?? time) - time;
      const count = Math.min(Math.max(Math.round(span * clock.frameRate), 1), 256);
      this.context.report.addToTotal('computedKeys', count, offset);
      return Array.from({ length: count }, (_, step) => time + (span * step) / count);
    });
    const { worldMatrix } = nodes[node];
    const roll = product(inverse(lookAt(worldMatrix, nodes[target].worldMatrix)), worldMatrix);
    const values = times.flatMap((time) => {
      const aimed = lookAt(this.worldAt(node, time, offset), this.worldAt(target, time, offset));
      const { x, y, z, w } = decomposeAffine(
        product(inverse(this.worldAt(parent, time, offset)), aimed, roll),
      ).rotation;
      return [x, y, z, w];
    });
    this.tracks[node].push(createTrack(node, 'rotation', times, values));
  }
}

/** The upright transform at the place of `eye` whose -Z points at the place of `target`. */
export function lookAt(eye: Mat4Like, target: Mat4Like): number[] {
  const place = readVec3(eye, 12, createVec3());
  const back = subtractVec3(place, readVec3(target, 12, createVec3()), createVec3());
  if (lengthVec3(back) === 0) back.z = 1;
  const right = crossVec3(UP, normalizeVec3(back, back), createVec3());
  if (lengthVec3(right) < 1e-9) right.x = 1;
  const up = crossVec3(back, normalizeVec3(right, right), createVec3());
  return [right, up, back, place].flatMap(({ x, y, z }, column) => [x, y, z, column === 3 ? 1 : 0]);
}
