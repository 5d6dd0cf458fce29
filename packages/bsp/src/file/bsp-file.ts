import { EngineError, type MeshLike } from '@engine/math';
import { hashData, packFile, unpackFile } from '@engine/math/file';
import { MAX_COORDINATE } from '../arguments';
import { assembleBsp, LEAF, MAX_DEPTH, MAX_TRIANGLES, treeOf, type Bsp, type Tree } from '../bsp';
import { gatherCorners, type BspOptions } from '../build/read-source';

const FORMAT = { kind: 'bsp', version: 1 };

/** The ray kernel has 26 bits for the index of a node or member. */
const MAX_WORDS = 1 << 26;

type Stored = Omit<Tree, 'planes'>;

/** Options of {@link saveBsp}. */
export interface SaveBspOptions {
  /** Deflates the file to about a third, which makes saving and loading slower. @defaultValue false */
  compress?: boolean;
}

/** Options of {@link loadBsp}. */
export interface LoadBspOptions extends BspOptions {
  /** If given, the file must have been built from this mesh and these options, or `FILE_STALE` is thrown. */
  mesh?: MeshLike;
}

/** Writes a BSP, with its triangles, as bytes that every later release can load. */
export function saveBsp(bsp: Bsp, { compress }: SaveBspOptions = {}): Uint8Array<ArrayBuffer> {
  const { corners, layers, nodes, members, box } = treeOf(bsp);
  const arrays: Stored = { corners, layers, nodes, members, box };
  return packFile(
    FORMAT,
    { meta: { air: bsp.air }, arrays, sourceHash: hashSource(corners, layers, bsp.air) },
    { compress },
  );
}

/**
 * Reads what {@link saveBsp} wrote, with no rebuild. Throws `FILE_FOREIGN`, `FILE_TRUNCATED`, `FILE_DAMAGED`,
 * `FILE_TOO_NEW` or `FILE_STALE`.
 */
export function loadBsp(bytes: Uint8Array | ArrayBuffer, { mesh, layers = [], air }: LoadBspOptions = {}): Bsp {
  const { meta, arrays, sourceHash } = unpackFile<{ air?: number } | null, Stored>(FORMAT, bytes);
  if (!hasSoundArrays(arrays) || !hasSoundNodes(arrays) || !Number.isFinite(meta?.air ?? 0)) {
    throw new EngineError('FILE_DAMAGED', 'The bsp file is damaged: its tree does not hold together. Build it again.');
  }
  if (mesh && sourceHash !== hashSource(gatherCorners(mesh), new Uint8Array(layers), air)) {
    throw new EngineError(
      'FILE_STALE',
      'The bsp file was built from another mesh, or with other options. Build it again.',
    );
  }
  return assembleBsp(arrays, meta?.air ?? undefined);
}

function hashSource(corners: Float32Array, layers: Uint8Array, air: number | undefined): string {
  return hashData(corners, layers, { air });
}

function hasSoundArrays({ corners, layers, nodes, members, box }: Stored): boolean {
  if (!(corners instanceof Float32Array && box instanceof Float32Array && layers instanceof Uint8Array)) return false;
  if (!(nodes instanceof Int32Array && members instanceof Int32Array)) return false;
  const count = corners.length / 9;
  if (!Number.isInteger(count) || box.length !== 6 || (layers.length !== 0 && layers.length !== count)) return false;
  if (count > MAX_TRIANGLES || nodes.length + members.length > MAX_WORDS) return false;
  for (let i = 0; i < corners.length; i++) if (!(Math.abs(corners[i]) <= MAX_COORDINATE)) return false;
  for (let i = 0; i < members.length; i++) if (members[i] < 0 || members[i] >= count) return false;
  return box.every(Number.isFinite) && layers.every((layer) => layer < 32);
}

/** Queries trust the tree, so no file may give them a loop, a shared branch, or more depth than their stacks hold. */
function hasSoundNodes({ nodes, members }: Stored): boolean {
  const planes = new Float32Array(nodes.buffer, nodes.byteOffset, nodes.length);
  let unvisited = nodes.length / 2;
  let unlisted = members.length;
  const isSound = (node: number, depth: number): boolean => {
    if (depth > MAX_DEPTH || --unvisited < 0 || node < 0 || node + 1 >= nodes.length) return false;
    const first = nodes[node] >> 2;
    if ((nodes[node] & 3) === LEAF) {
      const end = nodes[node + 1];
      unlisted -= end - first;
      return first >= 0 && first <= end && end <= members.length && unlisted >= 0;
    }
    return Number.isFinite(planes[node + 1]) && isSound(first, depth + 1) && isSound(first + 2, depth + 1);
  };
  return isSound(0, 0);
}
