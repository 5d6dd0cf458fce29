// The keyframer is the second half of a 3DS file. It holds the hierarchy, and says where each mesh is really shown.
import { CURVE_WIDTHS, VALUE_WIDTHS, type KeyedProperty, type KeyList, type NodeKeys } from '../controllers/types';
import { quote } from '../read/report';
import { Rows } from '../read/rows';
import type { Chunk } from './chunks';

const FIRST_NODE = 0xb001;
const MESH_NODE = 0xb002;
const TARGET_NODES = [0xb004, 0xb006];
const LAST_NODE = 0xb007;
const FRAME_RANGE = 0xb008;
const HEADER = 0xb010;
const INSTANCE_NAME = 0xb011;
const PIVOT = 0xb013;
const ROLL = 0xb024;
const NODE_ID = 0xb030;
const TRACKS: Record<number, KeyedProperty | undefined> = { 0xb020: 'position', 0xb021: 'rotation', 0xb022: 'scale' };
const UNREAD_TRACKS: Record<number, string | undefined> = { 0xb026: 'morph', 0xb029: 'hide' };
const NO_PARENT = 0xffff;
/** The bits of a track's flags that make it start over after its last key. */
const REPEATS = 3;

/** The format counts whole frames. These are the rates at which 3ds Max imports them. */
export const RATES = { frameRate: 30, ticksPerFrame: 160 };

/** A node as it is written. */
export interface KeyframerNode {
  offset: number;
  id: number;
  parentId: number | undefined;
  /** The name of the object that it shows. */
  objectName: string;
  instanceName: string;
  /** A dummy counts as a mesh, and cameras and lights as other. */
  kind: 'mesh' | 'target' | 'other';
  /** The point of the mesh, in the mesh's own space, that the node's position means. */
  pivot: ArrayLike<number>;
  keys: NodeKeys;
  /** The degrees by which a camera or spotlight rolls, as the X of a position. */
  roll?: KeyList;
}

export interface Keyframer {
  nodes: KeyframerNode[];
  firstFrame: number;
  lastFrame: number;
}

export function readKeyframer(section: Chunk, keyframer: Keyframer): void {
  for (const chunk of section.children()) {
    if (chunk.id === FRAME_RANGE) {
      keyframer.firstFrame = chunk.int32();
      keyframer.lastFrame = chunk.int32();
    } else if (chunk.id >= FIRST_NODE && chunk.id <= LAST_NODE) {
      section.file.report.limit('nodes', keyframer.nodes.length + 1, chunk.offset);
      keyframer.nodes.push(readNode(chunk, keyframer.nodes.length, keyframer.lastFrame));
    }
  }
}

/** Early files give nodes no number, and parents then go by `index`. */
function readNode(parent: Chunk, index: number, lastFrame: number): KeyframerNode {
  const node: KeyframerNode = {
    offset: parent.offset,
    id: index,
    parentId: undefined,
    objectName: '',
    instanceName: '',
    kind: parent.id === MESH_NODE ? 'mesh' : TARGET_NODES.includes(parent.id) ? 'target' : 'other',
    pivot: [0, 0, 0],
    keys: {},
  };
  const warnUnread = ({ offset }: Chunk, what: string): void =>
    parent.file.report.warn('NOT_READ', offset, `${quote(node.objectName)} has ${what}. Export it as ASE, sampled.`);
  for (const chunk of parent.children()) {
    const property = TRACKS[chunk.id];
    if (chunk.id === NODE_ID) node.id = chunk.uint16();
    else if (chunk.id === INSTANCE_NAME) node.instanceName = chunk.name();
    else if (chunk.id === PIVOT) node.pivot = chunk.floats(3);
    else if (chunk.id === HEADER) {
      node.objectName = chunk.name();
      chunk.int32(); // Flags for the editor.
      const parentId = chunk.remaining >= 2 ? chunk.uint16() : NO_PARENT;
      if (parentId !== NO_PARENT) node.parentId = parentId;
    } else if (property) {
      const { flags, count } = readTrackHeader(chunk);
      const list = readKeys(chunk, count, property);
      const { data, width, count: found } = list.rows;
      if (found > 0) node.keys[property] = list;
      if (flags & REPEATS && found > 1 && data[(found - 1) * width] < lastFrame * RATES.ticksPerFrame)
        warnUnread(chunk, 'a track that repeats, which is played once');
    } else if (chunk.id === ROLL) {
      const list = readKeys(chunk, readTrackHeader(chunk).count, 'position', 1);
      if (list.rows.count > 0) node.roll = list;
    } else if (UNREAD_TRACKS[chunk.id] && readTrackHeader(chunk).count > 0) {
      warnUnread(chunk, `${UNREAD_TRACKS[chunk.id]} keys, which are not read`);
    }
  }
  return node;
}

function readTrackHeader(chunk: Chunk): { flags: number; count: number } {
  const [flags, , , count] = [chunk.uint16(), chunk.int32(), chunk.int32(), chunk.int32()];
  return { flags, count };
}

/** Every key is a TCB key. A bit of its flags says whether each of the five numbers that shape the curve is given. */
function readKeys(chunk: Chunk, count: number, property: KeyedProperty, axes = 3): KeyList {
  const shapeColumn = 1 + VALUE_WIDTHS[property];
  const rows = new Rows(Float64Array, shapeColumn + CURVE_WIDTHS.tcb);
  const valueBytes = 4 * (property === 'rotation' ? 4 : axes);
  rows.offset = chunk.offset;
  rows.expected = count;
  while (rows.count < count && chunk.remaining >= 6 + valueBytes) {
    const at = rows.add(rows.count);
    const { data } = rows;
    data[at] = chunk.int32() * RATES.ticksPerFrame;
    const given = chunk.uint16();
    for (let i = 0; i < CURVE_WIDTHS.tcb; i++) if (given & (1 << i)) data[at + shapeColumn + i] = chunk.float();
    // The file has a rotation's angle before its axis.
    if (property === 'rotation') data[at + 4] = chunk.float();
    for (let i = 1; i <= axes; i++) data[at + i] = chunk.float();
  }
  if (rows.count !== count)
    chunk.file.report.warn('WRONG_COUNT', chunk.offset, `${count} keys are declared, and ${rows.count} were found.`);
  return { curve: 'tcb', rows };
}
