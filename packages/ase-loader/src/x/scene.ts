import { createMat4, type Mat4Like } from '@engine/math';
import { warnOfSingularMatrix } from '../read/hierarchy';
import { isUsableNumber } from '../read/limits';
import { quote, type Report } from '../read/report';
import { isSingular, product } from '../scene/affine';
import { colorAt, createMap, createMaterial, fraction, type MaterialData } from '../scene/material';
import type { MeshData, NodeData, SceneData } from '../scene/types';
import { toWorldMatrix } from '../scene/z-up';
import { FLIP_Z, readMesh } from './mesh';
import { findChild, type XObject } from './tree';

/** Turns a file's frames into nodes. A frame with one mesh carries it; further meshes become its children. */
export function buildScene(root: XObject, scale: number, report: Report): Pick<SceneData, 'nodes' | 'materials'> {
  const named = new Map<string, XObject>();
  const referenced = new Set<string>();
  const materials = new Map<XObject | undefined, MaterialData>();
  const meshes = new Map<XObject, MeshData | undefined>();
  const nodes: NodeData[] = [];
  let unread: XObject | undefined;

  const indexObjects = (object: XObject): void => {
    const { type, name } = object;
    if (type === 'material') {
      report.addToTotal('materials', 1, object.offset);
      materials.set(object, readMaterial(object));
    }
    if (name && !named.has(`${type} ${name}`)) named.set(`${type} ${name}`, object);
    if (type === 'frame') for (const child of object.children) if (child.type === '') referenced.add(child.name);
    if (type === 'animationset') unread ??= object;
    object.children.forEach(indexObjects);
  };
  const resolve = (object: XObject, type: string): XObject | undefined =>
    object.type === '' ? named.get(`${type} ${object.name}`) : object;
  const materialOf = (object: XObject): MaterialData | undefined => {
    const material = materials.get(resolve(object, 'material'));
    if (!material)
      report.warn('BAD_INDEX', object.offset, `There is no material ${quote(object.name)}. Its faces have none.`);
    return material;
  };
  const addNode = ({ name, offset }: XObject, parent: number, world: Mat4Like, source?: XObject): number => {
    const worldMatrix = toWorldMatrix(product(FLIP_Z, world, FLIP_Z), scale);
    const node: NodeData = {
      name: name || (source?.name ?? ''),
      kind: source ? 'mesh' : 'helper',
      parent,
      worldMatrix,
    };
    if (source && !meshes.has(source)) meshes.set(source, readMesh(source, scale, materialOf, report));
    const mesh = source && meshes.get(source);
    report.limit('nodes', nodes.push(mesh ? { ...node, mesh } : node), offset);
    return nodes.length - 1;
  };
  const addFrame = (frame: XObject, parent: number, parentWorld: Mat4Like): void => {
    const world = placeFrame(frame, parentWorld, report);
    const own = frame.children.flatMap((child) => resolve(child, 'mesh') ?? []).filter(({ type }) => type === 'mesh');
    const index = addNode(frame, parent, world, own.length === 1 ? own[0] : undefined);
    if (own.length > 1) for (const mesh of own) addNode(mesh, index, world, mesh);
    for (const child of frame.children) if (child.type === 'frame') addFrame(child, index, world);
  };

  indexObjects(root);
  for (const object of root.children) {
    if (object.type === 'frame') addFrame(object, -1, createMat4());
    else if (object.type === 'mesh' && !referenced.has(object.name)) addNode(object, -1, createMat4(), object);
  }
  if (unread) report.warn('NOT_READ', unread.offset, 'The animation is not read. Meshes are in their rest pose.');
  return { nodes, materials: [...materials.values()] };
}

function placeFrame(frame: XObject, parentWorld: Mat4Like, report: Report): Mat4Like {
  const matrix = findChild(frame, 'frametransformmatrix');
  if (!matrix) return parentWorld;
  const world = product(
    parentWorld,
    createMat4().map((value, i) => (i % 4 === 3 ? value : matrix.numbers[i])),
  );
  if (!isSingular(world) && world.every(isUsableNumber)) return world;
  warnOfSingularMatrix(frame.name, matrix.offset, report);
  return parentWorld;
}

function readMaterial(object: XObject): MaterialData {
  const { name, numbers } = object;
  const material = createMaterial({ name });
  if (numbers.length >= 11) {
    material.diffuse = colorAt(numbers);
    material.opacity = fraction(numbers[3]);
    material.glossiness = fraction(Math.log2(numbers[4]) / 10);
    // A power of 0 switches highlights off.
    material.specularLevel = Number(numbers[4] > 0);
    material.specular = colorAt(numbers, 5);
    material.emissive = colorAt(numbers, 8);
  }
  const [diffuse, bump] = ['texturefilename', 'normalmapfilename'].map((type) => findChild(object, type)?.strings[0]);
  if (diffuse) material.maps.diffuse = createMap({ path: diffuse });
  if (bump) material.maps.bump = createMap({ path: bump });
  return material;
}
