import { buildBsp } from '@engine/bsp';
import { boxFromPositions, clamp, createBox, growBox, type BoxLike } from '@engine/math';
import { assemble, type Arena, type Part } from '../arena/arena';
import { buildNavigation } from '../bots/navigation';
import { BODY } from '../match/rules';
import type { Triangles } from '../triangles';
import { middleOf } from './extent';
import { chooseSpawns } from './spawns';

/** Bases, bots and Turf's score keep to a box of this many metres round the level's detail. People may walk beyond it. */
const PLAY_SIZE = { x: 112, y: 200, z: 112 };

/** Makes an arena of parts that are in metres with Y up: finds where it can be played, and where to start. */
export function settleLevel(name: string, parts: readonly Part[], night: boolean): Arena {
  const { surfaces, mesh } = assemble(parts);
  const bsp = buildBsp(mesh);
  const searched = playBox(mesh);
  const navigation = buildNavigation(mesh, { bsp, bounds: searched });
  const floor = navigation.spots.reduce(growBox, createBox());
  const bounds = {
    min: { ...searched.min, y: Math.max(searched.min.y, floor.min.y - 3) },
    max: { ...searched.max, y: floor.max.y + 2 * BODY.height },
  };
  return {
    name,
    night,
    seed: null,
    surfaces,
    mesh,
    bounds,
    spawns: chooseSpawns(bsp, navigation.spots),
    sandPit: null,
    lamps: [],
    navigation,
  };
}

function playBox(mesh: Triangles): BoxLike {
  const box = boxFromPositions(mesh.positions, createBox());
  const median = middleOf(mesh);
  for (const axis of ['x', 'y', 'z'] as const) {
    const size = PLAY_SIZE[axis];
    if (box.max[axis] - box.min[axis] <= size) continue;
    box.min[axis] = clamp(median[axis] - size / 2, box.min[axis], box.max[axis] - size);
    box.max[axis] = box.min[axis] + size;
  }
  return box;
}
