import { LEVEL_NAMES, hasCorpus } from '@engine/test-kit/corpus';
import { createMaze } from '../src/sim';
import { prepareArena, type PreparedArena } from '../src/sim/bots';
import { watchScreens } from '../test/net/screen-oracle';
import { corpusArena, createBotMatch } from '../test/sim/bot-match';

const MAZE_MATCHES = 100;

function watch(name: string, matches: number, arenaOf: (seed: number) => PreparedArena) {
  const tallies = Array.from({ length: matches }, (_, seed) =>
    watchScreens(createBotMatch(arenaOf(seed), { mode: seed & 1 ? 'classic' : 'turf', seed, skill: 'hard' })),
  );
  const sum = (key: keyof (typeof tallies)[0]) => tallies.reduce((total, tally) => total + tally[key], 0);
  const leftOut = (100 * sum('leftOut')) / sum('hidden');
  return [name, matches, sum('samples'), leftOut, sum('missed'), sum('missedByFlick'), sum('missedShadows')] as const;
}

/** Judges the server's filter by what bots' screens would show. */
export async function soakScreens() {
  const rows = [watch('mazes', MAZE_MATCHES, (seed) => prepareArena(createMaze({ seed, night: seed % 4 > 1 })))];
  for (const name of hasCorpus() ? LEVEL_NAMES.slice(0, 3) : []) {
    const prepared = prepareArena(await corpusArena(name));
    rows.push(watch(name, 1, () => prepared));
  }
  const table = {
    title: 'Opponents left out of snapshots',
    method:
      "Three-minute matches of eight hard bots, by turns Turf and Classic, by day and by night, each in a new maze. A sample is one bot, one opponent and one snapshot. The bot's camera, on a 21:9 screen, is placed as the page places it, and shows the opponent as they were 267 ± 67 ms before: a round trip of 150 ms with jitter, and the delays of snapshots and blending. An opponent is hidden when no ray from the camera reaches any of 14 points on them. A miss is one who is on screen and was not sent. The last two columns are harsher: the camera is flicked at random toward each opponent who was not sent, and their shadows from the sun, lanterns and flares are looked for. Run by `pnpm --filter paintball soak:online screens`.",
    columns: [
      'arena',
      'matches',
      'samples',
      'hidden ones left out, %',
      'misses',
      'misses after a flick',
      'shadows missed',
    ],
    rows: rows.map((row) => [...row]),
  };
  return { table, passed: rows[0][3] > 50 && rows[0][4] === 0 };
}
