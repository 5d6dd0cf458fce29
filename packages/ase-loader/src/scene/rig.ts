import { composeMat4, createMat4, createQuat, createVec3, invertQuat, readVec3 } from '@engine/math';
import type { Mat4Like, QuatLike, Vec3Like } from '@engine/math';
import { createPose } from '../animation/pose';
import { sampleTrack } from '../animation/sample';
import { alignClips, createTrack, wholeFrameTimes } from '../animation/tracks';
import type { Clip, Track } from '../animation/types';
import { inverse, isSingular, product } from './affine';
import { quaternionAt } from './rotations';
import type { MeshData, NodeData, SceneData } from './types';
import { transformMesh } from './vertices';

// Babylon and glTF know only position, rotation and scale. A node that shears becomes three: one moves and turns, one
// turns to the axes of the scale and scales, and one turns back. A skinned mesh moves to a node at the root.

/** A node without shear. */
export interface RigNode {
  name: string;
  parent: number;
  position: Vec3Like;
  rotation: QuatLike;
  scale: Vec3Like;
  /** Its world matrix at rest. */
  world: Mat4Like;
  /** The node whose camera, light and lines it carries. */
  source?: NodeData;
  /** The mesh that it carries, and whose it is. The joints of its skin are nodes of the rig. */
  content?: { mesh: MeshData; node: NodeData };
}

/** The rig nodes that stand for one node of the scene. As a rule all four are the same. */
export interface RigPlace {
  /** Takes position and rotation. */
  outer: number;
  /** Takes the scale. */
  stretch: number;
  /** Has the node's name, space and children. */
  inner: number;
  /** Carries the mesh. */
  holder: number;
}

export interface Rig {
  nodes: RigNode[];
  places: RigPlace[];
  /** Their tracks name rig nodes, and none is a `scaleAxis`. */
  clips: Clip[];
}

export function buildRig(scene: SceneData): Rig {
  const { rest } = createPose(scene);
  const clips = alignClips(scene.clips, rest);
  const moving = clips[0]?.tracks ?? [];
  const shearing = new Set(moving.filter(({ property }) => property === 'scaleAxis').map(({ node }) => node));
  const animated = new Set(moving.map(({ node }) => node));
  const nodes: RigNode[] = [];
  const add = (name: string, parent: number, parts: Partial<RigNode>): number => {
    const { position = createVec3(), rotation = createQuat(), scale = createVec3(1, 1, 1) } = parts;
    const world = product(nodes[parent]?.world ?? createMat4(), composeMat4(position, rotation, scale, createMat4()));
    return nodes.push({ ...parts, name, parent, position, rotation, scale, world }) - 1;
  };
  const places: RigPlace[] = [];
  scene.nodes.forEach((source, i) => {
    const { name } = source;
    const parent = places[source.parent]?.inner ?? -1;
    const [position, scale] = [rest.positions, rest.scales].map((values) => readVec3(values, i * 3, createVec3()));
    const [rotation, axis] = [rest.rotations, rest.scaleAxes].map((values) => quaternionAt(values, i * 4));
    if (axis.x === 0 && axis.y === 0 && axis.z === 0 && !shearing.has(i)) {
      const only = add(name, parent, { position, rotation, scale, source });
      places.push({ outer: only, stretch: only, inner: only, holder: only });
      return;
    }
    const outer = add(`${name}.pivot`, parent, { position, rotation });
    const stretch = add(`${name}.stretch`, outer, { rotation: axis, scale });
    const inner = add(name, stretch, { rotation: invertQuat(axis, createQuat()), source });
    places.push({ outer, stretch, inner, holder: inner });
  });
  scene.nodes.forEach((node, i) => {
    if (!node.mesh) return;
    const { skin } = node.mesh;
    const isAtRoot = node.parent < 0 && !animated.has(i) && isNearIdentity(node.worldMatrix);
    if (skin && !isAtRoot) places[i].holder = add(`${node.name}.skinned`, -1, {});
    const holder = nodes[places[i].holder];
    // Rounded matrices are not quite square. What the rig cannot express goes into the vertices, so that levels have no cracks.
    const residual = isSingular(holder.world) ? createMat4() : product(inverse(holder.world), node.worldMatrix);
    const mesh = isNearIdentity(residual) ? { ...node.mesh } : transformMesh(residual, node.mesh);
    if (mesh.skin) mesh.skin = { ...mesh.skin, joints: mesh.skin.joints.map((joint) => places[joint].inner) };
    holder.content = { mesh, node };
  });
  return {
    nodes,
    places,
    clips: clips.map((clip) => ({ ...clip, tracks: clip.tracks.flatMap((track) => placeTrack(track, places)) })),
  };
}

function isNearIdentity(m: Mat4Like): boolean {
  return Array.from(m).every((value, i) => Math.abs(value - Number(i % 5 === 0)) < 1e-6);
}

function placeTrack(track: Track, places: RigPlace[]): Track[] {
  const { outer, stretch, inner, holder } = places[track.node];
  if (track.property === 'scale') return [{ ...track, node: stretch }];
  if (track.property === 'scaleAxis') {
    const back = track.values.map((part, i) => (i % 4 === 3 ? part : -part));
    return [
      { ...track, node: stretch, property: 'rotation' },
      { ...track, node: inner, property: 'rotation', values: back },
    ];
  }
  if (track.property !== 'vertexFrame') return [{ ...track, node: outer }];
  const times = wholeFrameTimes(track);
  return [
    createTrack(
      holder,
      'vertexFrame',
      times,
      times.map((time) => sampleTrack(track, time)[0]),
    ),
  ];
}

/** How much of a mesh's frame number `target` shows at a fractional frame index. */
export function frameWeight(frame: number, target: number): number {
  return Math.max(0, 1 - Math.abs(frame - target));
}
