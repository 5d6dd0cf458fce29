import { Primitive, type Accessor, type Document, type GLTF, type Mesh, type TypedArray } from '@gltf-transform/core';
import { toLinearColors, transformUvs } from '../scene/material';
import type { MeshData, NodeData } from '../scene/types';
import type { MaterialConverter } from './materials';

const NO_TRANSFORM = [1, 0, 0, 1, 0, 0];

export function createAccessor(document: Document, type: GLTF.AccessorType, values: ArrayBufferView): Accessor {
  const buffer = document.getRoot().listBuffers()[0] ?? document.createBuffer();
  return document
    .createAccessor()
    .setType(type)
    .setArray(values as TypedArray)
    .setBuffer(buffer);
}

/** One primitive for each part. They share their vertices. */
export async function convertMesh(
  document: Document,
  data: MeshData,
  node: NodeData,
  materials: MaterialConverter,
): Promise<Mesh> {
  const { positions, normals, colors, skin, frames = [] } = data;
  const vertexCount = positions.length / 3;
  const shared: Record<string, Accessor | undefined> = {
    POSITION: createAccessor(document, 'VEC3', positions),
    NORMAL: createAccessor(document, 'VEC3', normals),
    COLOR_0: colors && createAccessor(document, 'VEC4', toLinearColors(colors)),
    JOINTS_0: skin && createAccessor(document, 'VEC4', skin.indices),
    WEIGHTS_0: skin && createAccessor(document, 'VEC4', skin.weights),
  };
  const targets = frames.map((frame) => ({
    POSITION: createAccessor(
      document,
      'VEC3',
      frame.positions.map((value, i) => value - positions[i]),
    ),
    NORMAL: createAccessor(
      document,
      'VEC3',
      frame.normals.map((value, i) => value - normals[i]),
    ),
  }));
  const uvSets = new Map<string, Accessor>();
  const uvSet = (set: number, matrix: number[]): Accessor => {
    const key = `${set} ${matrix}`;
    const values = data.uvs[set]?.values ?? new Float32Array(vertexCount * 2);
    const accessor = uvSets.get(key) ?? createAccessor(document, 'VEC2', bakeUvs(values, matrix));
    uvSets.set(key, accessor);
    return accessor;
  };

  const mesh = document.createMesh(node.name);
  for (const part of data.parts) {
    const { material, uvMatrices } = await materials.get(part.material, node);
    const indices = data.indices.slice(part.start, part.start + part.count);
    const primitive = document.createPrimitive().setMaterial(material);
    primitive.setIndices(createAccessor(document, 'SCALAR', vertexCount < 0xffff ? new Uint16Array(indices) : indices));
    for (const [name, accessor] of Object.entries(shared)) if (accessor) primitive.setAttribute(name, accessor);
    const mapped = uvMatrices.map((matrix) => uvSet(0, matrix));
    const others = data.uvs.flatMap((_, set) => (set === 0 && mapped.length > 0 ? [] : uvSet(set, NO_TRANSFORM)));
    [...mapped, ...others].forEach((accessor, i) => primitive.setAttribute(`TEXCOORD_${i}`, accessor));
    targets.forEach(({ POSITION, NORMAL }, i) =>
      primitive.addTarget(
        document.createPrimitiveTarget(`frame ${i}`).setAttribute('POSITION', POSITION).setAttribute('NORMAL', NORMAL),
      ),
    );
    mesh.addPrimitive(primitive);
  }
  return frames.length > 0 ? mesh.setWeights(frames.map(() => 0)) : mesh;
}

/** KHR_texture_transform cannot turn and then tile, so the transform goes into the UVs. In glTF, V points down. */
function bakeUvs(values: Float32Array, [a, b, c, d, e, f]: number[]): Float32Array {
  return transformUvs(values, [a, -b, c, -d, e, 1 - f]);
}

export async function convertLines(
  document: Document,
  node: NodeData,
  materials: MaterialConverter,
): Promise<Mesh | undefined> {
  const lines = node.lines?.filter(({ points }) => points.length >= 6) ?? [];
  if (lines.length === 0) return undefined;
  const { material } = await materials.get(undefined, node);
  const mesh = document.createMesh(node.name);
  for (const { points, closed } of lines) {
    const primitive = document.createPrimitive().setMode(closed ? Primitive.Mode.LINE_LOOP : Primitive.Mode.LINE_STRIP);
    mesh.addPrimitive(
      primitive.setAttribute('POSITION', createAccessor(document, 'VEC3', points)).setMaterial(material),
    );
  }
  return mesh;
}
