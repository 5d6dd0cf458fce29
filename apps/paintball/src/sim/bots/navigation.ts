import { findStandingPlaces, type Bsp } from '@engine/bsp';
import { EngineError, addScaledVec3, createRandom, readVec3, scaleVec3, type Vec3Like } from '@engine/math';
import {
  OffMeshConnectionDirection,
  addOffMeshConnection,
  getTileAndPolyByRef,
  isOffMeshConnectionConnected,
  type NavMesh,
  type NavMeshNode,
} from 'navcat';
import type { Arena, Link, Navigation, Passage } from '../arena/arena';
import { BODY } from '../match/rules';
import type { MatchArena } from '../match/match-arena';
import { shapeOf } from '../match/moving-parts';
import { vector } from '../match/state';
import { measureTriangle, type Triangles } from '../triangles';
import { buildNavMesh } from './navmesh';

const MOST_SPOTS = 1500;
const FEWEST_SPOTS = 100;
/** The flags of the navmesh's nodes. Only a bot that uses paint can climb. */
export const NODE = { open: 1, climb: 2 };

/** Finds the largest connected floor within the bounds. Throws `NO_PLACE_TO_STAND` where there is none. */
export function buildNavigation(
  mesh: Triangles,
  {
    bsp,
    bounds,
    links = [],
    movingParts = [],
  }: Pick<MatchArena, 'bsp' | 'bounds'> & Pick<Arena, 'links' | 'movingParts'>,
): Navigation {
  // A door opens for a bot, so it plans as if there were none. It goes where a lift or platform does only to ride it.
  const rides = movingParts.filter(({ kind }) => kind !== 'door').map((part) => shapeOf(part).pathBox);
  const navMesh = buildNavMesh(mesh, bounds, rides);
  const passages = navMesh ? addLinks(navMesh, links) : [];
  const spots = navMesh ? keepLargestIsland(navMesh, bsp) : [];
  if (!navMesh || spots.length === 0) {
    throw new EngineError(
      'NO_PLACE_TO_STAND',
      'The level has no floor with room for a player to stand on. Check its units and its up axis.',
    );
  }
  return { navMesh, spots, passages };
}

function addLinks(navMesh: NavMesh, links: readonly Link[]): Passage[] {
  const passages: Passage[] = [];
  for (const link of links) {
    const ways: Passage[] = [{ ...link, isReversed: false }];
    if (link.kind === 'jump' || link.kind === 'ride')
      ways.push({ ...link, from: link.to, to: link.from, isReversed: true });
    for (const passage of ways) {
      const { from, to, kind } = passage;
      const id = addOffMeshConnection(navMesh, {
        start: [from.x, from.y, from.z],
        end: [to.x, to.y, to.z],
        radius: 0.5,
        direction: OffMeshConnectionDirection.START_TO_END,
        flags: kind === 'climb' ? NODE.climb : NODE.open,
        area: 0,
      });
      if (!isOffMeshConnectionConnected(navMesh, id)) {
        throw new EngineError('NO_PLACE_TO_STAND', `An end of the link ${JSON.stringify(link)} is not on open floor.`);
      }
      passages[id] = passage;
    }
  }
  return passages;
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
  const kept = new Set(best.nodes);
  for (const node of navMesh.nodes) if (!kept.has(node)) node.flags = 0;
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
