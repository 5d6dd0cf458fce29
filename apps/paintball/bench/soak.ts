// Long runs of bot matches. `pnpm soak` runs them all, and `pnpm soak weapons` one part of `safety`, `paint` and `weapons`.
import { report, type Table } from '@engine/test-kit/bench';
import { LEVEL_NAMES, hasCorpus } from '@engine/test-kit/corpus';
import { WEAPONS, createMaze, type Skill } from '../src/sim';
import { prepareArena, type PreparedArena } from '../src/sim/bots';
import { corpusArena, createBotMatch, watchBotMatch } from '../test/sim/bot-match';
import { createCourse } from '../test/sim/course';
import { MODES, playContest } from './contest';

const MATCHES = 100;
const MATCHES_AN_ARENA = 9;
const STUCK_SECONDS = 5;
const CONTEST = { pairs: 10, seconds: 180 };
const LEAST_PAINT_WINS = 70;
const MOST_WEAPON_WINS = 65;
const RUN_BY = 'Run by `pnpm --filter paintball soak`.';
const CONTEST_METHOD = `Normal bots, four against four, for ${CONTEST.seconds} s. Each game is played ${2 * CONTEST.pairs} times: on both sides of ${CONTEST.pairs} mazes, by day and night in turn. A draw counts as half a win.`;

/** Plays hard against easy, changing game and sides in turn, and says where anything went wrong. */
function play(name: string, matches: number, arenaOf: (seed: number) => PreparedArena) {
  const tally = { name, matches, wins: 0, escapes: 0, stuck: 0 };
  for (let seed = 0; seed < matches; seed++) {
    const hardTeam = seed & 1;
    const skill: [Skill, Skill] = hardTeam ? ['easy', 'hard'] : ['hard', 'easy'];
    const lineup = createBotMatch(arenaOf(seed), { mode: MODES[seed % MODES.length], seed, skill });
    const { stuck, escapes } = watchBotMatch(lineup);
    tally.wins += Number(lineup.match.state.winner === hardTeam);
    tally.escapes += escapes.length;
    tally.stuck = Math.max(tally.stuck, stuck.seconds);
    if (escapes.length > 0 || stuck.seconds >= STUCK_SECONDS)
      console.log(`${name}, seed ${seed}:`, JSON.stringify({ stuck, escapes }));
  }
  return tally;
}

async function measureSafety(): Promise<Table> {
  const tallies = [];
  const arenas = [createCourse(), ...(await Promise.all((hasCorpus() ? LEVEL_NAMES : []).map(corpusArena)))];
  for (const arena of arenas) {
    const prepared = prepareArena(arena);
    tallies.push(play(arena.name, MATCHES_AN_ARENA, () => prepared));
  }
  const left = MATCHES - arenas.length * MATCHES_AN_ARENA;
  for (const night of [false, true]) {
    const matches = night ? Math.floor(left / 2) : Math.ceil(left / 2);
    tallies.push(
      play(night ? 'night mazes' : 'day mazes', matches, (seed) => prepareArena(createMaze({ seed, night }))),
    );
  }
  const wins = tallies.reduce((sum, tally) => sum + tally.wins, 0);
  if (wins < 0.9 * MATCHES || tallies.some(({ escapes, stuck }) => escapes > 0 || stuck >= STUCK_SECONDS))
    process.exitCode = 1;
  return {
    title: `${MATCHES} matches of hard bots against easy ones`,
    method: `Three minutes each, four against four, with game and sides changing in turn and a new maze for each seed. A bot has left the level when its chest crosses a triangle or it falls under the arena. It is still for as long as it stays within a metre of one place while in play, whether blocked, hiding or waiting for a lift; ${STUCK_SECONDS} s counts as stuck. ${RUN_BY}`,
    columns: ['arena', 'matches', 'won by hard', 'times a bot left the level', 'longest still, s'],
    rows: tallies.map(({ name, matches, wins, escapes, stuck }) => [name, matches, wins, escapes, stuck]),
  };
}

function measurePaint(): Table {
  const wins = playContest({}, { usesPaint: false }, CONTEST);
  if (wins.all < LEAST_PAINT_WINS) process.exitCode = 1;
  return {
    title: 'Bots that use paint to move, against bots that do not',
    method: `The first paint their route, slide and refill by sliding. The others never crouch on paint, and are otherwise the same. ${CONTEST_METHOD} The goal is ${LEAST_PAINT_WINS}% in all. ${RUN_BY}`,
    columns: ['team', 'Classic, % won', 'Turf, % won', 'Zone, % won', 'all, % won'],
    rows: [['uses paint', ...wins.byMode, wins.all]],
  };
}

function measureWeapons(): Table {
  const rows = [];
  for (let first = 0; first < WEAPONS.length; first++) {
    for (let second = first + 1; second < WEAPONS.length; second++) {
      const wins = playContest({ weapon: first }, { weapon: second }, CONTEST);
      if (Math.max(wins.all, 100 - wins.all) > MOST_WEAPON_WINS) process.exitCode = 1;
      rows.push([`${WEAPONS[first].name} against ${WEAPONS[second].name.toLowerCase()}`, ...wins.byMode, wins.all]);
    }
  }
  return {
    title: 'Bot teams with one weapon each',
    method: `The share that the first weapon wins. ${CONTEST_METHOD} Each weapon is meant to suit some games better than others, and the goal is that none wins over ${MOST_WEAPON_WINS}% in all. ${RUN_BY}`,
    columns: ['pair', 'Classic, % won', 'Turf, % won', 'Zone, % won', 'all, % won'],
    rows,
  };
}

const parts = { safety: measureSafety, paint: measurePaint, weapons: measureWeapons };
for (const [name, measure] of Object.entries(parts)) {
  if (process.argv.length < 3 || process.argv.includes(name)) await report('paintball', await measure());
}
