import { readFileSync } from 'node:fs';
import { isSegmentBlocked } from '@engine/bsp';
import { distanceVec3 } from '@engine/math';
import { corpusPath, type LevelName } from '@engine/test-kit/corpus';
import { TICK_RATE } from '../../src/sim';
import { Lineup, type LineupOptions, type PreparedArena } from '../../src/sim/bots';
import { prepareLevel, readLevelFile } from '../../src/sim/level';
import { Match, type MatchOptions } from '../../src/sim/match/match';

export function corpusFile(name: LevelName) {
  return readLevelFile(`${name}.obj`, readFileSync(corpusPath('levels', `${name}.obj`)));
}

export async function corpusArena(name: LevelName) {
  return prepareLevel(await corpusFile(name)).arena;
}

export function createBotMatch({ arena, navigation }: PreparedArena, options: MatchOptions & LineupOptions) {
  return new Lineup(new Match(arena, options), navigation, options);
}

/**
 * Plays a match to its end and watches the bots from outside. A bot is stuck for as long as it stays within a metre of
 * one place while in play. It has left the level when its chest crosses a triangle or it is under the arena's bounds.
 */
export function watchBotMatch(lineup: Lineup) {
  const { state, arena } = lineup.match;
  const chestOf = ({ position: { x, y, z } }: (typeof state.players)[0]) => ({ x, y: y + 1, z });
  const watches = state.players.map((player) => ({
    last: chestOf(player),
    anchor: chestOf(player),
    ticks: 0,
    wasOut: false,
  }));
  const stuck = { seconds: 0, at: { x: 0, y: 0, z: 0 } };
  const escapes = [];
  while (state.phase !== 'over') {
    lineup.step();
    for (const player of state.players) {
      const watch = watches[player.slot];
      const chest = chestOf(player);
      const respawned = watch.wasOut && player.outTicks === 0;
      const wentUnder = chest.y < arena.bounds.min.y && watch.last.y >= arena.bounds.min.y;
      if (wentUnder || (!respawned && isSegmentBlocked(arena.bsp, watch.last, chest))) escapes.push(watch.last);
      if (!player.active || player.outTicks > 0 || state.phase !== 'playing' || distanceVec3(chest, watch.anchor) > 1) {
        watch.anchor = chest;
        watch.ticks = 0;
      } else if (++watch.ticks / TICK_RATE > stuck.seconds) {
        stuck.seconds = watch.ticks / TICK_RATE;
        stuck.at = { ...player.position };
      }
      watch.last = chest;
      watch.wasOut = player.outTicks > 0;
    }
  }
  return { stuck, escapes };
}
