import { checkMesh, EngineError, type MeshLike } from '@engine/math';
import { invalidArgument, MAX_COORDINATE } from '../arguments';
import { MAX_TRIANGLES, type Tree } from '../bsp';

/** Options of {@link buildBsp}. */
export interface BspOptions {
  /**
   * The layer of each triangle, from 0 to 31. A query meets it where its mask has the bit `1 << layer`.
   * @defaultValue all in layer 0
   */
  layers?: ArrayLike<number>;
  /**
   * The winding number of open air, for `isSolid`: 0 in a level modelled from outside, -1 in rooms modelled
   * from inside, and -0.5 over an open ground sheet.
   * @defaultValue found from the level
   */
  air?: number;
}

/** Checks all that a build is given, and copies the mesh and its layers. */
export function readSource(mesh: MeshLike, { layers, air }: BspOptions): Pick<Tree, 'corners' | 'layers'> {
  if (air !== undefined && !Number.isFinite(air)) throw invalidArgument('air', air, 'a finite number, or leave it out');
  const corners = gatherCorners(mesh);
  return { corners, layers: checkLayers(layers, corners.length / 9) };
}

export function gatherCorners(mesh: MeshLike): Float32Array {
  // Counted before anything is copied, so that a mesh over the limit is refused at once.
  const count = mesh?.indices ? mesh.indices.length / 3 : (mesh?.positions?.length ?? 0) / 9;
  if (count > MAX_TRIANGLES) {
    throw new EngineError(
      'MESH_TOO_LARGE',
      `The mesh has ${count} triangles, and a BSP holds at most ${MAX_TRIANGLES}. Simplify it, or build it in parts.`,
    );
  }
  const { positions, indices } = checkMesh(mesh);
  const corners = new Float32Array(indices.length * 3);
  for (let first = 0; first < indices.length; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = indices[first + corner];
      for (let axis = 0; axis < 3; axis++) {
        const coordinate = positions[vertex * 3 + axis];
        if (Math.abs(coordinate) > MAX_COORDINATE) throw tooFar(vertex, coordinate);
        corners[first * 3 + axis * 3 + corner] = coordinate;
      }
    }
  }
  return corners;
}

function tooFar(vertex: number, coordinate: number): EngineError {
  return new EngineError(
    'MESH_TOO_LARGE',
    `Vertex ${vertex} has the coordinate ${coordinate}, beyond ±${MAX_COORDINATE}. Move or scale the mesh.`,
  );
}

function checkLayers(layers: ArrayLike<number> | undefined, triangleCount: number): Uint8Array {
  if (layers === undefined) return new Uint8Array(0);
  if (layers.length !== triangleCount) {
    throw invalidArgument('layers.length', layers.length, `one layer for each of the ${triangleCount} triangles`);
  }
  const checked = new Uint8Array(layers);
  for (let i = 0; i < triangleCount; i++) {
    if (checked[i] !== layers[i] || checked[i] > 31) {
      throw invalidArgument(`layers[${i}]`, layers[i], 'a whole number from 0 to 31');
    }
  }
  return checked;
}
