import type * as GltfTransform from '@gltf-transform/core';
import type { Accessor, Material, Node, Primitive } from '@gltf-transform/core';
import { multiplyMat4, createMat4, transformNormal, type Mat4Like } from '../algebra/mat4';
import { createVec3, readVec3 } from '../algebra/vec3';
import { EngineError } from '../engine-error';
import { checkMesh, transformMesh } from '../mesh/mesh';
import { checkDeclaredSizes, makeSelfContained, splitGlb } from './gltf-container';
import { tooManyTriangles, type Level, type LevelMaterial, type LevelMesh } from './level';

const TRIANGLES = 4;
const TRIANGLE_STRIP = 5;

async function importReader(): Promise<typeof GltfTransform> {
  try {
    return await import('@gltf-transform/core');
  } catch (cause) {
    throw new EngineError('MISSING_PEER', 'Reading glTF needs the package @gltf-transform/core. Install it.', {
      cause,
    });
  }
}

/** Reads a GLB's bytes, or the text of a glTF whose data is embedded. */
export async function readGltf(file: Uint8Array | string, maxTriangles: number): Promise<Level> {
  const { GLB_BUFFER, Logger, WebIO } = await importReader();
  const warnings: string[] = [];
  try {
    const { json, buffer } = typeof file === 'string' ? { json: JSON.parse(file), buffer: undefined } : splitGlb(file);
    checkDeclaredSizes(json, 3 * maxTriangles);
    const io = new WebIO().setLogger(new Logger(Logger.Verbosity.SILENT));
    const document = await io.readJSON(makeSelfContained(json, buffer ? { [GLB_BUFFER]: buffer } : {}, warnings));
    const root = document.getRoot();
    const scene = root.getDefaultScene() ?? root.listScenes()[0];
    const roots = scene?.listChildren() ?? root.listNodes().filter((node) => !node.getParentNode());
    return { meshes: collectMeshes(roots, maxTriangles), warnings };
  } catch (cause) {
    if (cause instanceof EngineError && cause.code !== 'BAD_MESH') throw cause;
    const reason = cause instanceof Error ? cause.message : String(cause);
    throw new EngineError('LEVEL_DAMAGED', `It is not valid glTF (${reason}). Export it again.`, { cause });
  }
}

function collectMeshes(roots: Node[], maxTriangles: number): LevelMesh[] {
  const meshes: LevelMesh[] = [];
  const materials = new Map<Material, LevelMaterial>();
  let triangles = 0;
  // A node has one parent, so no cycle can be reached from a root.
  const pending = roots.map((node): [Node, Mat4Like] => [node, createMat4()]).reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const [node, parentMatrix] = next;
    const matrix = multiplyMat4(parentMatrix, node.getMatrix(), createMat4());
    for (const child of node.listChildren().reverse()) pending.push([child, matrix]);
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const shape = readPrimitive(primitive, matrix);
      if (!shape) continue;
      if ((triangles += shape.indices.length / 3) > maxTriangles) throw tooManyTriangles(maxTriangles);
      const material = primitive.getMaterial();
      if (material && !materials.has(material)) materials.set(material, readMaterial(material));
      const name = node.getName() || (node.getMesh()?.getName() ?? '');
      meshes.push({ name, ...shape, ...(material && { material: materials.get(material) }) });
    }
  }
  return meshes;
}

function readPrimitive(primitive: Primitive, matrix: Mat4Like): Omit<LevelMesh, 'name'> | undefined {
  const position = primitive.getAttribute('POSITION');
  if (!position || primitive.getMode() < TRIANGLES) return undefined;
  const order = primitive.getIndices()?.getArray() ?? Uint32Array.from({ length: position.getCount() }, (_, i) => i);
  const local = { positions: readFloats(position), indices: toTriangles(order, primitive.getMode()) };
  const { positions, indices } = checkMesh(transformMesh(matrix, local));
  const shape: Omit<LevelMesh, 'name'> = { positions: positions as Float32Array, indices };

  const uvSet = primitive.getMaterial()?.getBaseColorTextureInfo()?.getTexCoord() ?? 0;
  const uv = primitive.getAttribute(`TEXCOORD_${uvSet}`);
  if (uv?.getCount() === position.getCount()) shape.uvs = readFloats(uv).map((value, i) => (i % 2 ? 1 - value : value));
  const normal = primitive.getAttribute('NORMAL');
  if (normal?.getCount() === position.getCount()) {
    const normals = (shape.normals = readFloats(normal));
    const turned = createVec3();
    for (let i = 0; i < normals.length; i += 3) {
      transformNormal(matrix, readVec3(normals, i, turned), turned);
      normals.set([turned.x, turned.y, turned.z], i);
    }
  }
  return shape;
}

function readFloats(accessor: Accessor): Float32Array {
  if (!accessor.getNormalized()) return new Float32Array(accessor.getArray() ?? []);
  const size = accessor.getElementSize();
  const values = new Float32Array(accessor.getCount() * size);
  const element: number[] = [];
  for (let i = 0; i < accessor.getCount(); i++) values.set(accessor.getElement(i, element), i * size);
  return values;
}

function toTriangles(order: ArrayLike<number>, mode: number): ArrayLike<number> {
  if (mode === TRIANGLES) return order;
  const indices: number[] = [];
  for (let i = 2; i < order.length; i++) {
    if (mode === TRIANGLE_STRIP) indices.push(order[i - 2 + (i % 2)], order[i - 1 - (i % 2)], order[i]);
    else indices.push(order[0], order[i - 1], order[i]);
  }
  return indices;
}

function readMaterial(source: Material): LevelMaterial {
  const [red, green, blue, alpha] = source.getBaseColorFactor();
  const mode = source.getAlphaMode();
  const material: LevelMaterial = {
    name: source.getName(),
    color: [red, green, blue],
    opacity: mode === 'BLEND' ? alpha : 1,
    seeThrough: mode !== 'OPAQUE',
  };
  const texture = source.getBaseColorTexture();
  const bytes = texture?.getImage();
  if (texture && bytes?.length) material.texture = { bytes, mimeType: texture.getMimeType() };
  return material;
}
