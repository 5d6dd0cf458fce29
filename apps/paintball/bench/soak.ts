import { report } from '@engine/test-kit/bench';
import { LEVEL_NAMES, hasCorpus } from '@engine/test-kit/corpus';
import { createMaze, type Skill } from '../src/sim';
import { prepareArena, type PreparedArena } from '../src/sim/bots';
import { corpusArena, createBotMatch, watchBotMatch } from '../test/sim/bot-match';

const MATCHES = 100;
const MATCHES_A_LEVEL = 12;
const STUCK_SECONDS = 5;

/** Plays hard against easy, changing mode and sides in turn, and says where anything went wrong. */
function play(name: string, matches: number, arenaOf: (seed: number) => PreparedArena) {
  const tally = { name, matches, wins: 0, escapes: 0, stuck: 0 };
  for (let seed = 0; seed < matches; seed++) {
    const hardTeam = (seed >> 1) & 1;
    const skill: [Skill, Skill] = hardTeam ? ['easy', 'hard'] : ['hard', 'easy'];
    const lineup = createBotMatch(arenaOf(seed), { mode: seed & 1 ? 'turf' : 'classic', seed, skill });
    const { stuck, escapes } = watchBotMatch(lineup);
    tally.wins += Number(lineup.match.state.winner === hardTeam);
    tally.escapes += escapes.length;
    tally.stuck = Math.max(tally.stuck, stuck.seconds);
    if (escapes.length > 0 || stuck.seconds >= STUCK_SECONDS)
      console.log(`${name}, seed ${seed}:`, JSON.stringify({ stuck, escapes }));
  }
  return tally;
}

const tallies = [];
const levels = hasCorpus() ? LEVEL_NAMES : [];
for (const name of levels) {
  const prepared = prepareArena(await corpusArena(name));
  tallies.push(play(name, MATCHES_A_LEVEL, () => prepared));
}
for (const night of [false, true]) {
  const matches = (MATCHES - levels.length * MATCHES_A_LEVEL) / 2;
  tallies.push(play(night ? 'night mazes' : 'day mazes', matches, (seed) => prepareArena(createMaze({ seed, night }))));
}

await report('paintball', {
  title: `${MATCHES} matches of hard bots against easy ones`,
  method: `Three minutes each, four against four, with mode and sides changing in turn and a new maze for each seed. A bot has left the level when its chest crosses a triangle or it falls under the arena. It is still for as long as it stays within a metre of one place while in play, whether blocked or hiding; ${STUCK_SECONDS} s counts as stuck. Run by \`pnpm --filter paintball soak\`.`,
  columns: ['arena', 'matches', 'won by hard', 'times a bot left the level', 'longest still, s'],
  rows: tallies.map(({ name, matches, wins, escapes, stuck }) => [name, matches, wins, escapes, stuck]),
});
const wins = tallies.reduce((sum, tally) => sum + tally.wins, 0);
if (wins < 0.9 * MATCHES || tallies.some(({ escapes, stuck }) => escapes > 0 || stuck >= STUCK_SECONDS))
  process.exitCode = 1;
