// A 3DS file places a mesh twice. The editor stores its vertices in world space, with the matrix that its axes had
// there. The keyframer then shows it, any number of times, in a hierarchy: the vertices go back through that matrix, the
// node's pivot is taken off, and the node's keys move them. The two often agree, and where they do not, as in a car whose
// wheels were moved into place in the keyframer, the second is the one to show.
import { composeMat4, createMat4, createQuat, createVec3, quatFromAxisAngle, readVec3 } from '@engine/math';
import type { Mat4Like } from '@engine/math';
import { cutClip } from '../animation/clips';
import { Motion } from '../controllers/motion';
import type { Clock, KeyList, NodeKeys } from '../controllers/types';
import { arrange } from '../read/hierarchy';
import { quote, type Report } from '../read/report';
import { inverse, isSingular, product } from '../scene/affine';
import type { MeshData, NodeData, SceneData } from '../scene/types';
import { isMirror } from '../scene/vertices';
import { matrixToYUp } from '../scene/z-up';
import { aimAtTarget } from './aim';
import { RATES, type Keyframer, type KeyframerNode } from './keyframer';
import { buildStoredMesh, type StoredMesh } from './mesh';
import { lackMatrices, type ShownMesh } from './missing-matrices';

const DUMMY = '$$$DUMMY';
const FLIP_X = [-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1];
/** A node that starts at a scale of 0 rests at this one, as the places of its children need its matrix's inverse. */
const LEAST_REST_SCALE = 1e-6;

/** A node of the result, with what the file says of it. */
interface Entry {
  node: NodeData;
  offset: number;
  written?: KeyframerNode;
  stored?: StoredMesh;
  animation?: NodeKeys;
}

export function buildScene(
  meshes: StoredMesh[],
  keyframer: Keyframer,
  scale: number,
  report: Report,
): Pick<SceneData, 'nodes' | 'clips' | 'timeline'> {
  const all = pairNodes(meshes, keyframer.nodes);
  const parents = findParents(all, keyframer.nodes, report);
  const entries = arrange(dropUnusedNodes(all, parents), parents, report);
  const nodes = entries.map(({ node }) => node);
  const clock = readClock(keyframer);
  const targets = new Map(
    keyframer.nodes.filter(({ kind }) => kind === 'target').map((node) => [node.objectName, node]),
  );
  const worlds: Mat4Like[] = [];
  for (const entry of entries) {
    const { node, written, stored } = entry;
    const parentWorld = worlds[node.parent] ?? createMat4();
    const keys = written?.keys ?? {};
    const target = written?.kind === 'other' && targets.get(written.objectName);
    if (written && target) {
      if (target.parentId === written.parentId) keys.rotation = aimAtTarget(written, target, clock, report);
      else {
        const cause = `${quote(node.name)} has another parent than its target, so what hangs on it is not turned.`;
        report.warn('NOT_READ', entry.offset, `${cause} Export it as ASE.`);
      }
    }
    const hasKeys = Object.keys(keys).length > 0;
    const world = hasKeys ? product(parentWorld, restMatrix(keys)) : (stored?.matrix ?? parentWorld);
    worlds.push(world);
    node.worldMatrix = matrixToYUp(world, node, scale);
    entry.animation = findMovingKeys(keys);
  }
  restoreMatrices(entries, worlds, report);
  attachMeshes(entries, worlds, nodes, scale, report);

  const tracks = new Motion(entries, { nodes, clock, scale, report }).tracks.flat();
  if (tracks.length === 0) return { nodes, clips: [] };
  const timeline = { firstFrame: clock.firstFrame, lastFrame: clock.lastFrame, ...RATES, tracks };
  return { nodes, clips: [cutClip(timeline, 'default')], timeline };
}

/** Meshes come first, in the editor's order. Where names repeat, the nodes of a name take its meshes in turn. */
function pairNodes(meshes: StoredMesh[], writtenNodes: KeyframerNode[]): Entry[] {
  const create = (name: string, offset: number, stored?: StoredMesh): Entry => ({
    node: { name, kind: stored ? 'mesh' : 'helper', parent: -1, worldMatrix: [] },
    offset,
    stored,
  });
  const entries = meshes.map((stored) => create(stored.name, stored.offset, stored));
  const byName = new Map<string, { entries: Entry[]; uses: number }>();
  for (const entry of entries) {
    const named = byName.get(entry.node.name) ?? { entries: [], uses: 0 };
    byName.set(entry.node.name, named);
    named.entries.push(entry);
  }
  for (const written of writtenNodes) {
    const { objectName, instanceName, offset } = written;
    const named = written.kind === 'mesh' ? byName.get(objectName) : undefined;
    let entry = named?.entries[named.uses++];
    if (!entry) {
      const name = objectName === DUMMY ? instanceName : [objectName, instanceName].filter(Boolean).join('.');
      entries.push((entry = create(name || objectName, offset, named?.entries[0].stored)));
    }
    entry.written = written;
  }
  return entries;
}

/** A number means the nearest earlier node that has it, or else the first later one. */
function findParents(entries: Entry[], writtenNodes: KeyframerNode[], report: Report): Map<Entry, Entry> {
  const entryOf = new Map(entries.map((entry) => [entry.written, entry]));
  const byId = new Map(writtenNodes.toReversed().map((written) => [written.id, written]));
  const parents = new Map<Entry, Entry>();
  for (const written of writtenNodes) {
    const { parentId, objectName, offset } = written;
    if (parentId !== undefined) {
      const [entry, parent] = [entryOf.get(written), byId.has(parentId) && entryOf.get(byId.get(parentId))];
      if (entry && parent) parents.set(entry, parent);
      else
        report.warn('BAD_PARENT', offset, `The parent of ${quote(objectName)} is not in the file. It became a root.`);
    }
    byId.set(written.id, written);
  }
  return parents;
}

/** Cameras and lights are not read, so their nodes stay only where they carry others. */
function dropUnusedNodes(entries: Entry[], parents: Map<Entry, Entry>): Entry[] {
  const carriers = new Set(parents.values());
  return entries.filter((entry) => (entry.written?.kind ?? 'mesh') === 'mesh' || carriers.has(entry));
}

/** A node's place in its parent at its first keys. */
function restMatrix({ position, rotation, scale }: NodeKeys): Mat4Like {
  const vectorOf = (list: KeyList): ReturnType<typeof createVec3> => readVec3(list.rows.data, 1, createVec3());
  const factors = scale ? vectorOf(scale) : createVec3(1, 1, 1);
  for (const axis of ['x', 'y', 'z'] as const) {
    if (Math.abs(factors[axis]) < LEAST_REST_SCALE) factors[axis] = LEAST_REST_SCALE;
  }
  const turn = createQuat();
  if (rotation) quatFromAxisAngle(vectorOf(rotation), -rotation.rows.data[4], turn);
  return composeMat4(position ? vectorOf(position) : createVec3(), turn, factors, createMat4());
}

/**
 * The tracks that have several keys. A matrix does not remember which of its scales were negative, so a rotation and a
 * scale that has any can only be played together.
 */
function findMovingKeys({ position, rotation, scale }: NodeKeys): NodeKeys {
  const moves = (list: KeyList | undefined): boolean => list !== undefined && list.rows.count > 1;
  const isNegative = scale?.rows.data.subarray(1, 4).some((factor) => factor < 0);
  const areTied = isNegative && (moves(rotation) || moves(scale));
  return {
    position: moves(position) ? position : undefined,
    rotation: moves(rotation) || areTied ? rotation : undefined,
    scale: moves(scale) || areTied ? scale : undefined,
  };
}

/** Where the file left its meshes' matrices out, gives each the one that keeps it where it is stored. */
function restoreMatrices(entries: Entry[], worlds: Mat4Like[], report: Report): void {
  const shown = new Map<StoredMesh, ShownMesh>();
  entries.forEach(({ stored, written }, index) => {
    if (stored && written && !shown.has(stored))
      shown.set(stored, { stored, toWorld: product(worlds[index], findMeshSpace(stored, written)) });
  });
  const meshes = [...shown.values()];
  if (meshes.some(({ toWorld }) => isSingular(toWorld) || isMirror(toWorld)) || !lackMatrices(meshes)) return;
  for (const { stored, toWorld } of meshes) stored.matrix = toWorld;
  const text = 'The meshes have no matrices, and already lie at their nodes. They were left where they are stored.';
  report.warn('MISSING_VALUE', meshes[0].stored.offset, text);
}

/** Builds each mesh once. A copy that has another pivot than the first shows it through a child, moved by the difference. */
function attachMeshes(entries: Entry[], worlds: Mat4Like[], nodes: NodeData[], scale: number, report: Report): void {
  const built = new Map<StoredMesh, { mesh: MeshData | undefined; toLocal: Mat4Like }>();
  entries.forEach(({ node, written, stored, offset }, index) => {
    if (!stored) return;
    const toLocal = findMeshSpace(stored, written);
    const first = built.get(stored) ?? { mesh: buildStoredMesh(stored, toLocal, scale, report), toLocal };
    built.set(stored, first);
    const { mesh } = first;
    if (!mesh) return;
    if (toLocal === first.toLocal || String(toLocal) === String(first.toLocal)) {
      node.mesh = mesh;
      return;
    }
    const worldMatrix = matrixToYUp(product(worlds[index], toLocal, inverse(first.toLocal)), node, scale);
    node.kind = 'helper';
    nodes.push({ name: `${node.name}.mesh`, kind: 'mesh', parent: index, worldMatrix, mesh });
    report.limit('nodes', nodes.length, offset);
  });
}

/** Takes the stored vertices into the space of a node, still Z up. */
function findMeshSpace({ matrix }: StoredMesh, written: KeyframerNode | undefined): Mat4Like {
  if (!written || Object.keys(written.keys).length === 0) return inverse(matrix);
  // The keys of a mirrored mesh leave the mirror out, so it stays in the vertices.
  const toLocal = isMirror(matrix) ? product(FLIP_X, inverse(matrix)) : inverse(matrix);
  for (let axis = 0; axis < 3; axis++) toLocal[12 + axis] -= written.pivot[axis];
  return toLocal;
}

/** Where the file's range is empty, the keys give it. */
function readClock({ firstFrame, lastFrame, nodes }: Keyframer): Clock {
  let lastTick = 0;
  for (const { keys, roll } of nodes) {
    for (const { data, width, count } of [...Object.values(keys), roll].flatMap((list) => list?.rows ?? [])) {
      for (let key = 0; key < count; key++) lastTick = Math.max(lastTick, data[key * width]);
    }
  }
  const end = lastFrame > firstFrame ? lastFrame : Math.max(firstFrame, lastTick / RATES.ticksPerFrame);
  return { firstFrame, lastFrame: end, ...RATES, sampleTicks: 0, absoluteRotations: false };
}
