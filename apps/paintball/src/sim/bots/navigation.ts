import { createHit, overlapSphere, raycast } from '@engine/bsp';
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
const DOWN = { x: 0, y: -1, z: 0 };

/** Finds the largest connected floor within the bounds. Throws `NO_PLACE_TO_STAND` where there is none. */
export function buildNavigation(mesh: Triangles, { bsp, bounds }: Pick<MatchArena, 'bsp' | 'bounds'>): Navigation {
  const navMesh = buildNavMesh(mesh, bounds);
  const spots = navMesh ? scatter(keepLargestIsland(navMesh)).filter((spot) => settle(bsp, spot)) : [];
  if (!navMesh || spots.length === 0) {
    throw new EngineError(
      'NO_PLACE_TO_STAND',
      'The level has no floor with room for a player to stand on. Check its units and its up axis.',
    );
  }
  return { navMesh, spots };
}

/** Switches off all polygons but those of the largest island, and returns its triangles. */
function keepLargestIsland(navMesh: NavMesh): Floor {
  const seen = new Set<NavMeshNode>();
  let largest = { nodes: [] as NavMeshNode[], floor: floorOf(navMesh, []) };
  for (const start of navMesh.nodes) {
    start.flags = 0;
    if (seen.has(start)) continue;
    seen.add(start);
    const nodes = [start];
    for (const { links } of nodes) {
      for (const link of links) {
        const neighbour = navMesh.nodes[navMesh.links[link].toNodeIndex];
        if (!seen.has(neighbour)) nodes.push(neighbour);
        seen.add(neighbour);
      }
    }
    const floor = floorOf(navMesh, nodes);
    if (floor.area > largest.floor.area) largest = { nodes, floor };
  }
  for (const node of largest.nodes) node.flags = 1;
  return largest.floor;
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

/** Lowers a point of the navmesh to the real floor, and tells whether a player fits there. */
function settle(bsp: MatchArena['bsp'], spot: Vec3Like): boolean {
  const hit = createHit();
  if (!raycast(bsp, { ...spot, y: spot.y + 0.6 }, DOWN, 1.4, hit) || hit.normal.y < 0.8) return false;
  // On a slope, a capsule rests with its lowest point in the air.
  spot.y = hit.point.y + BODY.radius * (1 / hit.normal.y - 1) + 0.01;
  return [BODY.radius, BODY.height / 2, BODY.height - BODY.radius].every(
    (height) => !overlapSphere(bsp, { ...spot, y: spot.y + height }, BODY.radius),
  );
}
