import { lightGrey, type Color, type MaterialData } from './material';
import { bindAtRest } from './skins';
import type { MeshData, MeshPart, SceneData } from './types';
import { gather, transformMesh } from './vertices';

/** Triangles in world space with one material. It fits wherever `{ positions, indices }` is asked for. */
export interface WorldMesh {
  /** The name of its node. */
  name: string;
  /** The index of its node. */
  node: number;
  /** Three numbers a vertex. */
  positions: Float32Array;
  /** Three numbers a vertex. */
  normals: Float32Array;
  /** Three vertices a triangle, facing outward under mirrored nodes too. */
  indices: Uint32Array;
  /** The first set of UVs, where there is one. */
  uvs?: Float32Array;
  /** Red, green, blue and alpha for each vertex, where the file has them. */
  colors?: Float32Array;
  /** Its material, where it has one. */
  material?: MaterialData;
  /** The material's main colour, or else the node's. */
  color: Color;
}

/**
 * The scene's triangles at rest and in world space: one mesh for each material of each node. For levels and colliders.
 * @example const bsp = buildBsp(mergeMeshes(worldMeshes(parseAse(bytes))));
 */
export function worldMeshes(scene: Pick<SceneData, 'nodes'>): WorldMesh[] {
  return scene.nodes.flatMap(({ name, mesh, worldMatrix, color = lightGrey() }, node) => {
    if (!mesh) return [];
    const world = transformMesh(worldMatrix, {
      ...bindAtRest(scene.nodes, scene.nodes[node], mesh),
      frames: undefined,
    });
    const places = new Int32Array(world.positions.length / 3).fill(-1);
    return world.parts.map((part) => {
      const { indices, vertices } = renumber(world, part, places);
      const [positions, normals] = [gather(world.positions, 3, vertices), gather(world.normals, 3, vertices)];
      const result: WorldMesh = { name, node, positions, normals, indices, color: part.material?.diffuse ?? color };
      if (world.uvs.length > 0) result.uvs = gather(world.uvs[0].values, 2, vertices);
      if (world.colors) result.colors = gather(world.colors, 4, vertices);
      if (part.material) result.material = part.material;
      return result;
    });
  });
}

/** Numbers a part's vertices from 0. `places` is all -1 before and after. */
function renumber(
  mesh: MeshData,
  { start, count }: MeshPart,
  places: Int32Array,
): { indices: Uint32Array; vertices: number[] } {
  const vertices: number[] = [];
  const indices = mesh.indices.slice(start, start + count).map((vertex) => {
    if (places[vertex] < 0) places[vertex] = vertices.push(vertex) - 1;
    return places[vertex];
  });
  for (const vertex of vertices) places[vertex] = -1;
  return { indices, vertices };
}
