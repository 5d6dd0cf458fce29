import { expect, test } from 'vitest';
import { createFort } from '../../src/sim/arena/fort';
import { KEEP, ROOF, UPPER } from '../../src/sim/arena/fort/plan';
import { prepareArena } from '../../src/sim/bots';
import { ReplayPlayer, loadReplay, saveReplay } from '../../src/sim/replay';
import { createBotMatch, createFortTally, secondsToFindIdler, sendBot, watchBotMatch } from './bot-match';

const fort = createFort();
const prepared = prepareArena(fort);

test('a bot gets over every link, in each direction that it has', () => {
  const failures = prepared.navigation.passages.filter(({ kind, from, to }, i) => {
    const { hasArrived, links } = sendBot(prepared, from, to, { delay: (i * 97) % 440 });
    return !hasArrived || !links.includes(kind);
  });
  expect(failures).toEqual([]);
});

test.each([1, -1])('a bot walks up the stairs of half %i, whose risers are at round coordinates', (half) => {
  const at = (x: number, y: number, z: number) => ({ x: x * half, y, z: z * half });
  const byStairs = { hasArrived: true, links: [] };
  expect(sendBot(prepared, at(2, 0, 13), at(11, UPPER, 13))).toMatchObject(byStairs);
  expect(sendBot(prepared, at(-5.7, 0, -3.5), at(-5.7, UPPER, 4))).toMatchObject(byStairs);
});

test.each([
  ['the hall', { x: 0, y: 0, z: 0 }],
  ['a gallery', { x: 0, y: UPPER, z: KEEP.z - 2 }],
  ['the roof', { x: 3, y: ROOF, z: 0 }],
])('a bot gets to %s from either gate', (_, goal) => {
  for (const z of [-19.5, 19.5]) expect(sendBot(prepared, { x: 0, y: 0.3, z }, goal).hasArrived).toBe(true);
});

test('in a match bots reach every storey, nobody escapes or sticks, and its replay ends on its hash', () => {
  const lineup = createBotMatch(prepared, { mode: 'classic', seconds: 60 });
  const { storeys, ways, count } = createFortTally();
  const { stuck, escapes } = watchBotMatch(lineup, () => count(lineup));
  expect(escapes).toEqual([]);
  expect(stuck.seconds).toBeLessThan(5);
  expect(Math.min(...storeys, ways.door, ways.lift)).toBeGreaterThan(0);

  const replay = loadReplay(saveReplay(lineup.match.recording));
  expect(replay.arena.design).toBe('fort');
  const player = new ReplayPlayer(replay, fort);
  player.seek(Infinity);
  expect(player.endedAsRecorded).toBe(true);
});

test.each([1, 2, 3, 4])(
  'in Classic one against one, with seed %i, the bot finds a player who stays at base',
  (seed) => {
    expect(secondsToFindIdler(prepared, seed)).toBeLessThan(57);
  },
);
