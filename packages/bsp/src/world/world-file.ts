import { EngineError, type Vec3Like } from '@engine/math';
import { packFile, unpackFile } from '@engine/math/file';
import { checkPoint } from '../arguments';
import type { Bsp } from '../bsp';
import { loadBsp, saveBsp } from '../file/bsp-file';
import { createHullShape, isHull } from '../shape/hull-shape';
import type { ConvexShape, Shape } from '../shape/shape';
import type { Body, BodyOptions, Part } from './body';
import type { HeightGround } from './height-ground';
import { LinkedBody } from './linked-body';
import { createPart } from './part';
import type { SaveWorldOptions } from './world';

/** Version 2 added the parts, and a body's `mass` and `crushedBy`. All are optional, so version 1 reads alike. */
const FORMAT = { kind: 'world', version: 2 };

/** How a world is loaded. */
export interface LoadWorldOptions<Data = unknown> {
  /** Turns what `saveData` gave back into a body's data. */
  loadData?: (saved: unknown) => Data;
  /** The convex shapes that were named when it was saved. */
  shapes?: Record<string, ConvexShape>;
  /** Its ground, since a function cannot be saved. @defaultValue none */
  ground?: HeightGround;
}

interface WorldState {
  level: Bsp;
  gravity: Vec3Like;
  bodies: LinkedBody[];
  parts: LinkedBody[];
  nextId: number;
}

type StoredShape =
  | Exclude<Shape, ConvexShape>
  | { kind: 'hull'; points: readonly number[]; radius?: number }
  | { kind: 'named'; name: string };

/** `bsp` names one of the file's arrays, each a whole BSP file. The level is `bsp0`. */
type StoredBody = Omit<BodyOptions, 'shape' | 'bsp'> & {
  id: number;
  shape?: StoredShape;
  bsp?: string;
  crushedBy?: readonly number[];
};

interface Meta {
  gravity: Vec3Like;
  nextId: number;
  bodies: StoredBody[];
  parts?: { id: number; bsp: string; matrix: readonly number[]; layer?: number; data?: unknown }[];
}

const plain = ({ x, y, z }: Vec3Like): Vec3Like => ({ x, y, z });

export function writeWorld(
  { level, gravity, bodies, parts, nextId }: WorldState,
  { saveData, shapes = {} }: SaveWorldOptions,
): Uint8Array<ArrayBuffer> {
  const names = new Map([[level, 'bsp0']]);
  checkPoint('gravity', gravity);
  const nameOf = (bsp: Bsp): string => {
    if (!names.has(bsp)) names.set(bsp, `bsp${names.size}`);
    return names.get(bsp) as string;
  };
  const dataOf = (owner: LinkedBody): unknown => {
    const data = saveData ? saveData(owner.data, owner as Body | Part) : owner.data;
    if (data === undefined || survivesJson(data)) return data;
    throw new EngineError(
      'CANNOT_SAVE',
      `The data of ${owner.matrix ? 'part' : 'body'} ${owner.id} would not come back from JSON as it is. Pass saveData, to turn it into plain objects, ` +
        'arrays, strings, booleans and finite numbers.',
    );
  };
  const storedBodies = bodies.map((body): StoredBody => {
    const { id, shape, bsp, bounce, gravityScale, layer, mask } = body;
    body.checkSettings();
    const rotation = { ...plain(body.rotation), w: body.rotation.w };
    const pose = { position: plain(body.position), rotation, velocity: plain(body.velocity) };
    const form = { shape: shape && storeShape(shape, id, shapes), bsp: bsp && nameOf(bsp) };
    const mass = body.mass < Infinity ? body.mass : undefined;
    const crushedBy = body.crushedBy.length > 0 ? body.crushedBy : undefined;
    return { id, ...form, ...pose, bounce, gravityScale, mass, layer, mask, crushedBy, data: dataOf(body) };
  });
  const storedParts = parts.map((part) => ({
    id: part.id,
    bsp: nameOf(part.bsp as Bsp),
    matrix: part.matrix as number[],
    layer: part.layer < 0 ? undefined : part.layer,
    data: dataOf(part),
  }));
  const meta: Meta = { gravity: plain(gravity), nextId, bodies: storedBodies, parts: storedParts };
  return packFile(FORMAT, { meta, arrays: Object.fromEntries([...names].map(([bsp, name]) => [name, saveBsp(bsp)])) });
}

/** A cycle is caught by its depth. */
function survivesJson(value: unknown, depth = 0): boolean {
  if (value === null || typeof value === 'string' || typeof value === 'boolean') return true;
  if (typeof value !== 'object' || depth > 200) return Number.isFinite(value);
  if (Array.isArray(value)) return Array.from(value).every((item) => survivesJson(item, depth + 1));
  const prototype = Object.getPrototypeOf(value);
  if (prototype !== null && Object.getPrototypeOf(prototype) !== null) return false;
  return Object.values(value).every((item) => item === undefined || survivesJson(item, depth + 1));
}

function storeShape(shape: Shape, id: number, shapes: Record<string, ConvexShape>): StoredShape {
  if (shape.kind === 'sphere') return { kind: 'sphere', radius: shape.radius };
  if (shape.kind === 'capsule') return { kind: 'capsule', radius: shape.radius, height: shape.height };
  if (shape.kind === 'box') return { kind: 'box', halfExtents: plain(shape.halfExtents) };
  const name = Object.keys(shapes).find((key) => shapes[key] === shape);
  if (name !== undefined) return { kind: 'named', name };
  if (isHull(shape)) return { kind: 'hull', points: shape.points, radius: shape.radius };
  throw new EngineError(
    'CANNOT_SAVE',
    `Body ${id} has a convex shape of your own, and a function cannot be saved. Name it in the shapes option.`,
  );
}

export function readWorld<Data>(
  bytes: Uint8Array | ArrayBuffer,
  { loadData, shapes = {} }: LoadWorldOptions<Data>,
): WorldState {
  const { meta, arrays } = unpackFile<Meta, Record<string, Uint8Array>>(FORMAT, bytes);
  const state = blameFile(() => {
    const bsps = new Map(Object.entries(arrays).map(([name, file]) => [name, loadBsp(file)]));
    const level = bsps.get('bsp0');
    const bodies = meta.bodies.map(({ id, shape, bsp, crushedBy = [], ...rest }) => {
      const body = new LinkedBody(id, {
        ...rest,
        shape: shape && restoreShape(shape, shapes),
        bsp: bsps.get(bsp ?? ''),
      });
      body.crushedBy = crushedBy.map(Number);
      return body;
    });
    const parts = (meta.parts ?? []).map(({ id, bsp, ...rest }) =>
      createPart(id, { ...rest, bsp: bsps.get(bsp) as Bsp }),
    );
    const isInOrder = (list: LinkedBody[]): boolean =>
      [-1, ...list.map(({ id }) => id), meta.nextId].every((id, i, ids) => Number.isInteger(id) && !(id <= ids[i - 1]));
    if (!level || !isInOrder(bodies) || !isInOrder(parts)) throw new RangeError('out of order');
    checkPoint('gravity', meta.gravity);
    return { level, gravity: meta.gravity, bodies, parts, nextId: meta.nextId };
  });
  if (loadData) for (const owner of [...state.bodies, ...state.parts]) owner.data = loadData(owner.data);
  return state;
}

function blameFile(read: () => WorldState): WorldState {
  try {
    return read();
  } catch (cause) {
    if (cause instanceof EngineError && ['MISSING_SHAPE', 'FILE_TOO_NEW'].includes(cause.code)) throw cause;
    throw new EngineError('FILE_DAMAGED', 'The world file is damaged: it does not describe a world. Restore it.', {
      cause,
    });
  }
}

function restoreShape(stored: StoredShape, shapes: Record<string, ConvexShape>): Shape {
  if (stored.kind === 'hull') return Object.assign(createHullShape(stored.points), { radius: stored.radius });
  if (stored.kind !== 'named') return stored;
  if (Object.hasOwn(shapes, stored.name)) return shapes[stored.name];
  throw new EngineError(
    'MISSING_SHAPE',
    `The world uses a shape named "${stored.name}". Pass it in the shapes option.`,
  );
}
