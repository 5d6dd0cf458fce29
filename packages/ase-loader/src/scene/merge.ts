import { createMat4, EngineError } from '@engine/math';
import { LIMITS } from '../read/limits';
import { createPart } from '../read/parts';
import { colorKey, plainMaterial, type MaterialData } from './material';
import { areAlike, bindAtRest, extentOf, inverseBindMatrix } from './skins';
import type { MeshData, MeshPart, NodeData, SceneData, Skin } from './types';
import { transformMesh } from './vertices';

/** How to merge a scene's meshes. */
export interface MergeOptions {
  /** Binds each vertex to the node that it came from, so that poses still move it. @defaultValue whether there are clips */
  skinned?: boolean;
  /** The name of the merged mesh's node. @defaultValue 'merged' */
  name?: string;
}

interface Piece {
  node: number;
  mesh: MeshData;
  firstVertex: number;
}

/**
 * Joins the scene's meshes into one, which draws in one call for each material. It is added as the last node. The other
 * nodes keep their places, so clips still apply. A mesh with a vertex animation stays apart. The merged mesh casts
 * and receives shadows if any of its pieces does.
 */
export function mergeScene(scene: SceneData, options: MergeOptions = {}): SceneData {
  const { skinned = scene.clips.length > 0, name = 'merged' } = options;
  const pieces: Piece[] = [];
  const plain = new Map<string, MaterialData>();
  let vertexCount = 0;
  const nodes = scene.nodes.map((node, index): NodeData => {
    const { mesh, ...rest } = node;
    if (!mesh || mesh.frames) return node;
    const world = transformMesh(node.worldMatrix, skinned ? mesh : bindAtRest(scene.nodes, node, mesh));
    world.parts = mesh.parts.map((part) => ({ ...part, material: part.material ?? materialForColor(node, plain) }));
    pieces.push({ node: index, mesh: world, firstVertex: vertexCount });
    vertexCount += mesh.positions.length / 3;
    return { ...rest, kind: node.kind === 'mesh' ? 'helper' : node.kind };
  });
  if (pieces.length === 0) return scene;

  const join = (width: number, valuesOf: (mesh: MeshData) => Float32Array | undefined, fallback = 0): Float32Array => {
    const joined = new Float32Array(vertexCount * width).fill(fallback);
    for (const { mesh, firstVertex } of pieces) joined.set(valuesOf(mesh) ?? [], firstVertex * width);
    return joined;
  };
  // Maps read a mesh's first set, so sets are joined by their order and not by their channel.
  const mostUvs = pieces.reduce(
    (most, { mesh }) => (mesh.uvs.length > most.length ? mesh.uvs : most),
    pieces[0].mesh.uvs,
  );
  const mesh: MeshData = {
    positions: join(3, ({ positions }) => positions),
    normals: join(3, ({ normals }) => normals),
    uvs: mostUvs.map(({ channel }, set) => ({ channel, values: join(2, ({ uvs }) => uvs[set]?.values) })),
    ...joinParts(pieces),
  };
  if (pieces.some((piece) => piece.mesh.colors)) mesh.colors = join(4, ({ colors }) => colors, 1);
  if (skinned) mesh.skin = joinSkins(pieces, nodes, mesh);
  const merged: NodeData = { name, kind: 'mesh', parent: -1, worldMatrix: [...createMat4()], mesh };
  for (const flag of ['castsShadows', 'receivesShadows'] as const) {
    const stated = pieces.map(({ node }) => nodes[node][flag]);
    if (stated.includes(true) || !stated.includes(undefined)) merged[flag] = stated.includes(true);
  }
  nodes.push(merged);
  return { ...scene, nodes, materials: [...scene.materials, ...plain.values()] };
}

function materialForColor(node: NodeData, made: Map<string, MaterialData>): MaterialData | undefined {
  if (!node.color) return undefined;
  const key = colorKey(node);
  if (!made.has(key)) made.set(key, plainMaterial(node));
  return made.get(key);
}

function joinParts(pieces: Piece[]): Pick<MeshData, 'indices' | 'parts'> {
  const runs = new Map<MaterialData | undefined, [Piece, MeshPart][]>();
  for (const piece of pieces) {
    for (const part of piece.mesh.parts) {
      if (!runs.has(part.material)) runs.set(part.material, []);
      runs.get(part.material)?.push([piece, part]);
    }
  }
  const indices = new Uint32Array(pieces.reduce((sum, { mesh }) => sum + mesh.indices.length, 0));
  let end = 0;
  const parts = [...runs].map(([material, list]): MeshPart => {
    const start = end;
    for (const [{ mesh, firstVertex }, part] of list) {
      for (let i = part.start; i < part.start + part.count; i++) indices[end++] = mesh.indices[i] + firstVertex;
    }
    return createPart(start, end - start, material);
  });
  return { indices, parts };
}

/** A node can be only one joint. Where two meshes bind it differently, the second gets a child of it, added to `nodes`. */
function joinSkins(pieces: Piece[], nodes: NodeData[], merged: MeshData): Skin {
  const vertexCount = merged.positions.length / 3;
  const joints = new Map<number, number>();
  const indices = new Uint16Array(vertexCount * 4);
  const weights = new Float32Array(vertexCount * 4);
  const matrices: number[][] | undefined = pieces.some(({ mesh }) => mesh.skin?.inverseBindMatrices) ? [] : undefined;
  const size = matrices ? extentOf(merged) : 0;
  for (const { node, mesh, firstVertex } of pieces) {
    const { skin } = mesh;
    const bound = skin ?? { joints: [node], indices, weights };
    const places = bound.joints.map((joint, i) => {
      const known = joints.get(joint);
      if (!matrices) return known ?? joints.set(joint, joints.size).size - 1;
      const matrix = Array.from(inverseBindMatrix(nodes, createMat4(), bound, i));
      if (known !== undefined && areAlike(matrices[known], matrix, size)) return known;
      const { name, worldMatrix } = nodes[joint];
      const child: NodeData = { name: `${name}.joint`, kind: 'helper', parent: joint, worldMatrix: [...worldMatrix] };
      joints.set(known === undefined ? joint : nodes.push(child) - 1, joints.size);
      return matrices.push(matrix) - 1;
    });
    for (let i = 0; i < (mesh.positions.length / 3) * 4; i++) {
      const weight = skin ? skin.weights[i] : Number(i % 4 === 0);
      weights[firstVertex * 4 + i] = weight;
      if (weight > 0) indices[firstVertex * 4 + i] = places[skin ? skin.indices[i] : 0];
    }
  }
  if (joints.size > LIMITS.joints) {
    throw new EngineError(
      'LIMIT_EXCEEDED',
      `A skin holds ${LIMITS.joints} joints, not ${joints.size}. Merge without one.`,
    );
  }
  return { joints: [...joints.keys()], indices, weights, ...(matrices && { inverseBindMatrices: matrices }) };
}
