import type { SkinBlock } from '../../read/skin';
import { isSingular } from '../../scene/affine';
import { colorAt } from '../../scene/material';
import type { NodeData, NodeKind } from '../../scene/types';
import { matrixToYUp } from '../../scene/z-up';
import type { PlainMesh } from '../kernel/fast-meshes';
import type { AseReader } from '../text/reader';
import { readAnimation, type AnimationBlock } from './keys';
import type { MaterialList } from './materials';
import { readMesh, type MeshBlock } from './mesh';
import type { FileSettings } from './scene';
import { classifyLight, createSettings, readSettings, type SettingsBlock } from './settings';
import { readSkinPart } from './skin';

const TRANSFORM_ROWS = { TM_ROW0: 0, TM_ROW1: 1, TM_ROW2: 2, TM_ROW3: 3 };

/** An object as it is written. `node` holds what needs nothing from the rest of the file. */
export interface ObjectBlock {
  offset: number;
  node: NodeData;
  parent?: Reference<string>;
  /** The world matrix, Z up. */
  matrix?: Reference<number[]>;
  material?: Reference<number>;
  /** The last list of materials before the object. */
  materials?: MaterialList;
  animation?: AnimationBlock;
  mesh?: MeshBlock;
  /** In place of `mesh`, where the kernel took it. */
  plain?: PlainMesh & { reread: () => MeshBlock };
  frames?: MeshBlock[];
  skin?: SkinBlock;
  lines?: { points: number[]; closed: boolean }[];
  target?: ObjectBlock;
  /** The head of the `*GROUP` that the object lies in. */
  group?: ObjectBlock;
}

/** A value, and where it was read. */
export interface Reference<T> {
  value: T;
  offset: number;
}

export function createObject(reader: AseReader, kind: NodeKind, name = ''): ObjectBlock {
  reader.report.addToTotal('nodes', 1, reader.start);
  return { offset: reader.start, node: { name, kind, parent: -1, worldMatrix: [] } };
}

export function readObject(reader: AseReader, kind: NodeKind, file: FileSettings): ObjectBlock {
  const object = createObject(reader, kind);
  const { node } = object;
  const isAimed = kind === 'camera' || kind === 'light';
  let settings: SettingsBlock | undefined;
  reader.block('object', (keyword) => {
    const offset = reader.start;
    switch (keyword) {
      case 'NODE_NAME':
        node.name ||= reader.name();
        break;
      case 'NODE_PARENT':
        object.parent = { offset, value: reader.name() };
        break;
      case 'NODE_TM': {
        // The kernel skips the name, which only a target or an object without one needs.
        const plain = node.name && !object.matrix ? reader.plainTransform() : undefined;
        const { name, matrix } = plain ? { name: '', matrix: plain } : readTransform(reader);
        if (!object.matrix) {
          object.matrix = { offset, value: matrix };
          node.name ||= name;
        } else if (isAimed && !object.target) {
          object.target = createObject(reader, 'target', name || `${node.name}.Target`);
          object.target.matrix = { offset, value: matrix };
        }
        break;
      }
      case 'TM_ANIMATION': {
        const animation = readAnimation(reader, isAimed ? undefined : file);
        const isOwn = animation.name === undefined || animation.name === node.name;
        const owner = object.target && (!isOwn || object.animation) ? object.target : object;
        owner.animation = { ...owner.animation, ...animation };
        break;
      }
      case 'MESH':
        rereadMesh(object);
        if (!object.mesh) readFirstMesh(reader, object, file.scale);
        // Early versions of the format list the frames of a vertex animation with no block around them.
        else (object.frames ??= [object.mesh]).push(readMesh(reader, {}));
        break;
      case 'MESH_ANIMATION':
        reader.block('frames', () => (object.frames ??= []).push(readMesh(reader, {})));
        break;
      case 'MATERIAL_REF':
        object.material = { offset, value: reader.number(-1) };
        break;
      case 'WIREFRAME_COLOR':
        node.color = colorAt(reader.numbers(3));
        break;
      case 'PROP_CASTSHADOW':
        node.castsShadows = reader.number(1) !== 0;
        break;
      case 'PROP_RECVSHADOW':
        node.receivesShadows = reader.number(1) !== 0;
        break;
      case 'SHAPE_LINE':
        (object.lines ??= []).push(readLine(reader));
        break;
      case 'LIGHT_SHADOWS':
        node.castsShadows = reader.name().toLowerCase() !== 'off';
        break;
      case 'LIGHT_TYPE':
      case 'LIGHT_USELIGHT':
      case 'CAMERA_SETTINGS':
      case 'LIGHT_SETTINGS':
        readSettings(reader, keyword, (settings ??= createSettings()));
        break;
      default:
        readSkinPart(reader, keyword, object);
    }
  });
  if (object.skin?.influences.length === 0) object.skin = undefined;
  if (!isAimed) return object;
  settings ??= createSettings();
  if (kind === 'camera') node.camera = settings.camera;
  else node.light = { ...settings.light, type: classifyLight(settings, object.target !== undefined) };
  return object;
}

function readFirstMesh(reader: AseReader, object: ObjectBlock, scale: number): void {
  const { node, matrix } = object;
  const { fastMeshes } = reader;
  if (fastMeshes && matrix && !isSingular(matrix.value)) {
    const reread = reader.readLater(() => readMesh(reader, object));
    node.worldMatrix = matrixToYUp(matrix.value, node, scale);
    const plain = fastMeshes.read(node.worldMatrix, scale);
    if (plain) {
      object.plain = { mesh: plain.mesh, materialIds: plain.materialIds, reread };
      return;
    }
  }
  object.mesh = readMesh(reader, object);
  // A mesh that was misplaced inside this one gives way.
  object.plain = undefined;
}

/** Goes back from a finished mesh to the mesh as it is written, which frames and skins need. */
export function rereadMesh(object: ObjectBlock): void {
  if (!object.plain) return;
  object.mesh = object.plain.reread();
  object.plain = undefined;
}

function readTransform(reader: AseReader): { name: string; matrix: number[] } {
  const matrix = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
  let name = '';
  reader.block('transform', (keyword) => {
    if (keyword === 'NODE_NAME') {
      name = reader.name();
      return;
    }
    const values = reader.numbers(3);
    const row = TRANSFORM_ROWS[keyword];
    for (let i = 0; i < 3; i++) matrix[row * 4 + i] = values[i];
  });
  return { name, matrix };
}

function readLine(reader: AseReader): { points: number[]; closed: boolean } {
  const line = { points: [] as number[], closed: false };
  reader.block('line', (keyword) => {
    if (keyword === 'SHAPE_CLOSED') line.closed = true;
    else line.points.push(...reader.numbers(4).subarray(1, 4));
  });
  return line;
}
