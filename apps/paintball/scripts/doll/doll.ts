import { createMap, createMaterial, writeAse } from '@engine/ase-loader';
import type { Clip, MaterialData, MeshData, NodeData, Track } from '@engine/ase-loader';
import { Atlas } from './atlas';
import { MOVES, type Move } from './moves';
import { PARTS } from './parts';
import { solvePosture } from './posture';
import { turnSolid, twinOf, type Solid, type Surface } from './solid';

const FRAME_RATE = 30;
/** Long clips move slowly, and need no key at every frame. */
const MOST_KEYS = 32;
const REST = solvePosture(MOVES.idle.at(0));

const [WOOD, TEAM] = ['wood', 'team'].map((name) =>
  createMaterial({
    name,
    diffuse: { r: 1, g: 1, b: 1 },
    specular: { r: 1, g: 1, b: 1 },
    specularLevel: 0.15,
    glossiness: 0.5,
    maps: { diffuse: createMap({ path: 'doll.png' }) },
  }),
);

/** The doll's files, by name. */
export function makeDoll(): Record<string, string | Buffer> {
  const atlas = new Atlas();
  const body = makeNodes((solids) =>
    joinSurfaces(
      [WOOD, TEAM].map((material) => ({
        material,
        surfaces: solids
          .filter(({ team = false }) => team === (material === TEAM))
          .map((solid) => {
            const surface = turnSolid(solid);
            return { ...surface, uvs: atlas.place(solid.finish, surface.uvs) };
          }),
      })),
    ),
  );
  const twin = makeNodes((solids) => ({
    ...joinSurfaces([{ surfaces: solids.flatMap((solid) => twinOf(solid) ?? []).map(turnSolid) }]),
    uvs: [],
  }));
  const materials = [createMaterial({ name: 'doll', subMaterials: [WOOD, TEAM] })];
  const clips = Object.entries(MOVES).map(([name, move]) => bakeClip(name, move));
  return {
    'doll.ase': writeAse({ nodes: body, materials, clips }, { decimals: 4 }),
    'doll-shadow.ase': writeAse({ nodes: twin }, { decimals: 4 }),
    'doll.png': atlas.toPng(),
  };
}

function makeNodes(makeMesh: (solids: Solid[]) => MeshData): NodeData[] {
  return PARTS.map(({ name, parent, solids }, i) => ({
    name,
    kind: solids.length > 0 ? 'mesh' : 'helper',
    parent: PARTS.findIndex((part) => part.name === parent),
    worldMatrix: REST[i].worldMatrix,
    mesh: solids.length > 0 ? makeMesh(solids) : undefined,
  }));
}

function joinSurfaces(groups: { material?: MaterialData; surfaces: Surface[] }[]): MeshData {
  const all: Surface = { positions: [], normals: [], uvs: [], indices: [] };
  const parts = groups.map(({ material, surfaces }) => {
    const start = all.indices.length;
    for (const { positions, normals, uvs, indices } of surfaces) {
      all.indices.push(...indices.map((vertex) => vertex + all.positions.length / 3));
      all.positions.push(...positions);
      all.normals.push(...normals);
      all.uvs.push(...uvs);
    }
    return { start, count: all.indices.length - start, material };
  });
  return {
    positions: Float32Array.from(all.positions),
    normals: Float32Array.from(all.normals),
    indices: Uint32Array.from(all.indices),
    uvs: [{ channel: 1, values: Float32Array.from(all.uvs) }],
    parts: parts.filter(({ count }) => count > 0),
  };
}

function bakeClip(name: string, { frames, loop, at }: Move): Clip {
  const spans = Math.min(frames, MOST_KEYS);
  const duration = frames / FRAME_RATE;
  const poses = Array.from({ length: spans + 1 }, (_, key) => solvePosture(at(key / spans)));
  const times = Float32Array.from(poses.keys(), (key) => (key / spans) * duration);
  const positions = poses.flatMap(([{ position }]) => [position.x, position.y, position.z]);
  const tracks: Track[] = [{ node: 0, property: 'position', times, values: Float32Array.from(positions) }];
  PARTS.forEach((_, node) => {
    const rotations = poses.map((pose) => pose[node].rotation);
    if (rotations.every(({ w }) => Math.abs(w) > 1 - 1e-9)) return;
    tracks.push({
      node,
      property: 'rotation',
      times,
      values: Float32Array.from(rotations.flatMap(({ x, y, z, w }) => [x, y, z, w])),
    });
  });
  return { name, duration, loop, tracks };
}
