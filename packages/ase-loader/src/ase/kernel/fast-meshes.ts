import type { Mat4Like } from '@engine/math';
import type { MeshData } from '../../scene/types';
import type { ValueReader } from '../text/values';
import { MATRIX, type Kernel } from './kernel';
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
  private credit = 1;

  constructor(
    private readonly reader: ValueReader,
    private readonly window: TextWindow,
  ) {}

  get isWorthTrying(): boolean {
    return this.credit >= 0;
  }

  /** Moves the reader past the block, unless it is declined. `world` is its node's matrix, and has an inverse. */
  read(world: Mat4Like, scale: number): PlainMesh | undefined {
    const { reader, window } = this;
    const { kernel } = window;
    kernel.doubles.set(world, MATRIX / 8);
    const start = window.load(reader.position);
    const end = kernel.attempt((routines) => routines.readMesh(start));
    const result = end && kernel.attempt((routines) => routines.buildMesh(MATRIX, scale));
    this.credit += result === 0 ? -1 : 1;
    if (result === 0) return undefined;
    reader.position = end + window.shift;
    return copyResult(kernel, result / 4);
  }
}

/** The result's fields are listed in assembly/mesh.ts. */
function copyResult({ ints, indices, floats }: Kernel, at: number): PlainMesh {
  const vertexCount = ints[at];
  const faceCount = ints[at + 1];
  const startOf = (field: number): number => ints[at + field] >>> 2;
  const attribute = (field: number, width: number): Float32Array =>
    floats.slice(startOf(field), startOf(field) + vertexCount * width);
  const mesh: MeshData = {
    positions: attribute(2, 3),
    normals: attribute(3, 3),
    indices: indices.slice(startOf(6), startOf(6) + faceCount * 3),
    uvs: startOf(4) === 0 ? [] : [{ channel: 1, values: attribute(4, 2) }],
    parts: [],
  };
  if (startOf(5) !== 0) mesh.colors = attribute(5, 4);
  const hasSeveralIds = ints[at + 8] !== 0;
  return { mesh, materialIds: hasSeveralIds ? ints.slice(startOf(7), startOf(7) + faceCount) : ints[startOf(7)] };
}
