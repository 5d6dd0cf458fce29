import type { GLTF, Material, Node, Primitive, Root, Skin } from '@gltf-transform/core';
import type { InstancedMesh, Visibility } from '@gltf-transform/extensions';
import { createMat4, multiplyMat4, type Mat4Like } from '../../algebra/mat4';
import { EngineError } from '../../engine-error';
import { checkMesh } from '../../mesh/mesh';
import { tooManyTriangles, type ReadContext } from '../context';
import type { LevelMaterial, LevelMesh } from '../level';
import { INSTANCING, VISIBILITY } from './extensions';
import { readMaterial } from './materials';
import { placeCopies, placeSkinned, readCopies } from './place';
import { countTriangles, readFloats, readShape, type Shape } from './shape';

const MAX_MESHES = 500_000;

/** Flattens the scene, as it stands before any animation, into meshes in world space. */
export function collectMeshes(root: Root, json: GLTF.IGLTF, context: ReadContext): LevelMesh[] {
  const tops = root.listNodes().filter((node) => !node.getParentNode());
  const worldMatrices = findWorldMatrices(root, json, tops);
  const worldMatrixOf = (node: Node): Mat4Like => {
    const matrix = worldMatrices.get(node);
    if (!matrix) throw new Error('a node is its own ancestor');
    return matrix;
  };
  const shown = listDescendants(root.listScenes()[0]?.listChildren() ?? tops, isVisible);
  checkCounts(shown, context);

  const materialOf = remember<Material, LevelMaterial>(readMaterial);
  const jointMatricesOf = remember((skin: Skin) => findJointMatrices(skin, worldMatrixOf));
  const shapes = new Map<Primitive, Shape>();
  const meshes: LevelMesh[] = [];
  for (const node of shown) {
    const mesh = node.getMesh();
    const primitives = mesh?.listPrimitives().filter(countTriangles) ?? [];
    if (!mesh || primitives.length === 0) continue;
    const matrix = worldMatrixOf(node);
    const copies = readCopies(node.getExtension<InstancedMesh>(INSTANCING), matrix);
    const skin = node.getSkin();
    for (const primitive of primitives) {
      // A node's own morph weights make a shape that no other node shares.
      const isShared = node.getWeights().length === 0;
      const shape =
        (isShared && shapes.get(primitive)) || readShape(primitive, (isShared ? mesh : node).getWeights(), context);
      if (isShared) shapes.set(primitive, shape);
      const isSkinned = skin && shape.influences.length > 0;
      if (isSkinned && copies.count > 1)
        context.warn('The instances of a skinned mesh were left out, so it appears once.');
      const placed = isSkinned
        ? placeSkinned(shape, jointMatricesOf(skin), matrix, context.warn)
        : placeCopies(shape, copies);
      checkMesh(placed);
      const material = primitive.getMaterial();
      meshes.push({
        name: String(node.getName() || mesh.getName()),
        ...placed,
        ...(material && { material: materialOf(material) }),
      });
    }
  }
  return meshes;
}

/** Refuses a scene that is too large before any of it is built, since instances cost the file almost nothing. */
function checkCounts(nodes: Node[], { maxTriangles, warn }: ReadContext): void {
  let triangles = 0;
  let meshes = 0;
  for (const node of nodes) {
    const copies = node.getExtension<InstancedMesh>(INSTANCING)?.listAttributes()[0]?.getCount() ?? 1;
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const count = countTriangles(primitive);
      if (count === 0) warn('Its points and lines were left out, since only faces are read.');
      if ((triangles += count * Math.max(copies, 1)) > maxTriangles) throw tooManyTriangles(maxTriangles);
      if (++meshes > MAX_MESHES)
        throw new EngineError('LEVEL_TOO_LARGE', `It has over ${MAX_MESHES} meshes. Join or instance them.`);
    }
  }
}

function isVisible(node: Node): boolean {
  return node.getExtension<Visibility>(VISIBILITY)?.getVisible() ?? true;
}

/** Parents come before their children. A node has one parent, so no cycle can be reached from the top. */
function listDescendants(tops: Node[], isKept: (node: Node) => boolean): Node[] {
  const nodes: Node[] = [];
  const pending = [...tops].reverse();
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (!isKept(node)) continue;
    nodes.push(node);
    for (const child of node.listChildren().reverse()) pending.push(child);
  }
  return nodes;
}

function findWorldMatrices(root: Root, json: GLTF.IGLTF, tops: Node[]): Map<Node, Mat4Like> {
  // glTF-Transform splits a node's matrix into position, rotation and scale, which loses shear and fails on a zero scale.
  const written = new Map(root.listNodes().map((node, index) => [node, json.nodes?.[index].matrix]));
  const matrices = new Map<Node, Mat4Like>();
  const identity = createMat4();
  for (const node of listDescendants(tops, () => true)) {
    const parent = node.getParentNode();
    matrices.set(
      node,
      multiplyMat4((parent && matrices.get(parent)) ?? identity, written.get(node) ?? node.getMatrix(), createMat4()),
    );
  }
  return matrices;
}

function findJointMatrices(skin: Skin, worldMatrixOf: (node: Node) => Mat4Like): Mat4Like[] {
  const accessor = skin.getInverseBindMatrices();
  const inverseBinds = accessor && readFloats(accessor, 16, NaN);
  return skin.listJoints().map((joint, index) => {
    const inverseBind = inverseBinds?.subarray(16 * index, 16 * index + 16) ?? createMat4();
    if (inverseBind.length < 16) throw new Error('a skin has more joints than matrices');
    return multiplyMat4(worldMatrixOf(joint), inverseBind, createMat4());
  });
}

function remember<Key, Value>(compute: (key: Key) => Value): (key: Key) => Value {
  const values = new Map<Key, Value>();
  return (key) => {
    if (!values.has(key)) values.set(key, compute(key));
    return values.get(key) as Value;
  };
}
