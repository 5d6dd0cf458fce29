import { findStandingPlaces, type Bsp } from '@engine/bsp';
import { EngineError, addScaledVec3, createRandom, readVec3, scaleVec3, type Vec3Like } from '@engine/math';
import { getTileAndPolyByRef, type NavMesh, type NavMeshNode } from 'navcat';
import type { Navigation } from '../arena/arena';
import { BODY } from '../match/rules';
import type { MatchArena } from '../match/match-arena';
import { vector } from '../match/state';
import { measureTriangle, type Triangles } from '../triangles';
import { buildNavMesh } from './navmesh';

const MOST_SPOTS = 1500;
const FEWEST_SPOTS = 100;

/** Finds the largest connected floor within the bounds. Throws `NO_PLACE_TO_STAND` where there is none. */
export function buildNavigation(mesh: Triangles, { bsp, bounds }: Pick<MatchArena, 'bsp' | 'bounds'>): Navigation {
  const navMesh = buildNavMesh(mesh, bounds);
  const spots = navMesh ? keepLargestIsland(navMesh, bsp) : [];
  if (!navMesh || spots.length === 0) {
    throw new EngineError(
      'NO_PLACE_TO_STAND',
      'The level has no floor with room for a player to stand on. Check its units and its up axis.',
    );
  }
  return { navMesh, spots };
}

/**
 * Switches off all polygons but those of the island with the most room, and returns places on it. A navmesh also covers
 * the floor inside a closed block, and no place is found there.
 */
function keepLargestIsland(navMesh: NavMesh, bsp: Bsp): Vec3Like[] {
  const islands = findIslands(navMesh).map((nodes) => ({ nodes, floor: floorOf(navMesh, nodes) }));
  let best = { nodes: [] as NavMeshNode[], spots: [] as Vec3Like[], area: 0 };
  for (const { nodes, floor } of islands.sort((a, b) => b.floor.area - a.floor.area)) {
    if (floor.area <= best.area) break;
    const among = scatter(floor);
    const spots = findStandingPlaces(bsp, { ...BODY, among });
    const area = (floor.area * spots.length) / among.length;
    if (area > best.area) best = { nodes, spots, area };
  }
  for (const node of navMesh.nodes) node.flags = 0;
  for (const node of best.nodes) node.flags = 1;
  return best.spots;
}

function findIslands({ nodes, links }: NavMesh): NavMeshNode[][] {
  const unseen = new Set(nodes);
  const islands: NavMeshNode[][] = [];
  for (const start of unseen) {
    const island = new Set([start]);
    for (const node of island) {
      unseen.delete(node);
      for (const link of node.links) island.add(nodes[links[link].toNodeIndex]);
    }
    islands.push([...island]);
  }
  return islands;
}

interface Floor extends Triangles {
  areas: number[];
  area: number;
}

function floorOf(navMesh: NavMesh, nodes: NavMeshNode[]): Floor {
  const corners: number[] = [];
  for (const { ref } of nodes) {
    const found = getTileAndPolyByRef(ref, navMesh);
    if (!found.success) continue;
    const { vertices } = found.poly;
    for (let i = 2; i < vertices.length; i++) {
      for (const vertex of [vertices[0], vertices[i - 1], vertices[i]])
        corners.push(...found.tile.vertices.slice(vertex * 3, vertex * 3 + 3));
    }
  }
  const mesh = {
    positions: Float32Array.from(corners),
    indices: Uint32Array.from({ length: corners.length / 3 }, (_, i) => i),
  };
  const areas = Array.from({ length: corners.length / 9 }, (_, triangle) => measureTriangle(mesh, triangle, vector()));
  return { ...mesh, areas, area: areas.reduce((sum, area) => sum + area, 0) };
}

/** About one point for every two square metres. */
function scatter({ positions, areas, area }: Floor): Vec3Like[] {
  const random = createRandom(1);
  const density = Math.max(FEWEST_SPOTS, Math.min(MOST_SPOTS, area / 2)) / area;
  const points: Vec3Like[] = [];
  const corner = vector();
  let owed = 0;
  areas.forEach((triangleArea, triangle) => {
    for (owed += triangleArea * density; owed >= 1; owed--) {
      const [far, across] = [Math.sqrt(random()), random()];
      const point = scaleVec3(readVec3(positions, triangle * 9, corner), 1 - far, vector());
      addScaledVec3(point, readVec3(positions, triangle * 9 + 3, corner), far * (1 - across), point);
      points.push(addScaledVec3(point, readVec3(positions, triangle * 9 + 6, corner), far * across, point));
    }
  });
  return points;
}
