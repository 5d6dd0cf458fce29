import type { Mat4Like } from '@engine/math';
import type { MeshData } from '../../scene/types';
import type { ValueReader } from '../text/values';
import type { Kernel } from './kernel';
import * as layout from './layout';
import type { TextWindow } from './text-window';

/** A mesh that lacks only its parts. */
export interface PlainMesh {
  mesh: MeshData;
  /** The material number of each face, or of all. */
  materialIds: Int32Array | number;
}

/** Takes a whole `*MESH` from text to finished arrays, where nothing in it needs mending. */
export class FastMeshes {
  /** A declined mesh is read twice. A file's meshes tend to be alike, so trying ends once most were declined. */
  private takenLessDeclined = 1;

  constructor(
    private readonly reader: ValueReader,
    private readonly window: TextWindow,
  ) {}

  get isWorthTrying(): boolean {
    return this.takenLessDeclined >= 0;
  }

  /** Moves the reader past the block, unless it is declined. `world` is its node's matrix, and has an inverse. */
  read(world: Mat4Like, scale: number): PlainMesh | undefined {
    const { reader, window } = this;
    const { kernel } = window;
    kernel.doubles.set(world, layout.MATRIX / 8);
    const start = window.load(reader.position);
    let end = 0;
    const isBuilt = kernel.attempt(
      (routines) => (end = routines.readMesh(start, window.end)) && routines.buildMesh(scale),
    );
    this.takenLessDeclined += isBuilt ? 1 : -1;
    if (!isBuilt) return undefined;
    reader.position = end + window.shift;
    return copyMesh(kernel);
  }
}

function copyMesh(kernel: Kernel): PlainMesh {
  const { ints } = kernel;
  const at = layout.MESH / 4;
  const vertexCount = ints[at + layout.MESH_VERTEX_COUNT];
  const faceCount = ints[at + layout.MESH_FACE_COUNT];
  const uvs = ints[at + layout.MESH_UVS];
  const colors = ints[at + layout.MESH_COLORS];
  const indices = ints[at + layout.MESH_INDICES] >>> 2;
  const ids = ints[at + layout.MESH_MATERIAL_IDS] >>> 2;
  const mesh: MeshData = {
    positions: kernel.copyFloats(ints[at + layout.MESH_POSITIONS], vertexCount * 3),
    normals: kernel.copyFloats(ints[at + layout.MESH_NORMALS], vertexCount * 3),
    indices: kernel.indices.slice(indices, indices + faceCount * 3),
    uvs: uvs === 0 ? [] : [{ channel: 1, values: kernel.copyFloats(uvs, vertexCount * 2) }],
    parts: [],
  };
  if (colors !== 0) mesh.colors = kernel.copyFloats(colors, vertexCount * 4);
  return { mesh, materialIds: ints[at + layout.MESH_MIXES_MATERIALS] ? ints.slice(ids, ids + faceCount) : ints[ids] };
}
