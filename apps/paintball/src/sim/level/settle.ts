import { buildBsp, findSpawns } from '@engine/bsp';
import { createBox, growBox } from '@engine/math';
import { findDetailBox } from '@engine/math/levels';
import { assemble, type Arena, type Part } from '../arena/arena';
import { buildNavigation } from '../bots/navigation';
import { BODY, SLOTS } from '../match/rules';

/** Bases, bots and Turf's score keep to a box of this many metres round the level's detail. People may walk beyond it. */
const PLAY_SIZE = { x: 112, y: 200, z: 112 };

/** Makes an arena of parts that are in metres with Y up: finds where it can be played, and where to start. */
export function settleLevel(name: string, parts: readonly Part[], night: boolean): Arena {
  const { surfaces, mesh } = assemble(parts);
  const bsp = buildBsp(mesh);
  const searched = findDetailBox(mesh, PLAY_SIZE);
  const navigation = buildNavigation(mesh, { bsp, bounds: searched });
  const floor = navigation.spots.reduce(growBox, createBox());
  const bounds = {
    min: { ...searched.min, y: Math.max(searched.min.y, floor.min.y - 3) },
    max: { ...searched.max, y: floor.max.y + 2 * BODY.height },
  };
  const [first, second] = findSpawns(bsp, { ...BODY, perTeam: SLOTS / 2, places: navigation.spots });
  return {
    name,
    night,
    seed: null,
    surfaces,
    mesh,
    bounds,
    spawns: [first, second],
    sandPit: null,
    lamps: [],
    navigation,
  };
}
