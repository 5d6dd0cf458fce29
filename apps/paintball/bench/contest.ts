import { createMaze } from '../src/sim';
import { prepareArena, type PreparedArena } from '../src/sim/bots';
import type { Tactics } from '../src/sim/bots/skills';
import { createBotMatch } from '../test/sim/bot-match';

export const MODES = ['classic', 'turf', 'zone'] as const;

const mazes: PreparedArena[] = [];

/** Plays one team's tactics against another's, on both sides of some mazes. Gives the percentages that the first won. */
export function playContest(first: Tactics, second: Tactics, { pairs, seconds }: { pairs: number; seconds: number }) {
  const byMode = MODES.map((mode) => {
    let wins = 0;
    for (let seed = 0; seed < 2 * pairs; seed++) {
      const [maze, side] = [seed >> 1, seed & 1];
      const arena = (mazes[maze] ??= prepareArena(createMaze({ seed: maze, night: maze % 2 === 1 })));
      const lineup = createBotMatch(arena, { mode, seed, seconds, tactics: side ? [second, first] : [first, second] });
      const { state } = lineup.match;
      while (state.phase !== 'over') lineup.step();
      wins += state.winner < 0 ? 0.5 : Number(state.winner === side);
    }
    return (100 * wins) / (2 * pairs);
  });
  return { byMode, all: byMode.reduce((sum, wins) => sum + wins) / MODES.length };
}
