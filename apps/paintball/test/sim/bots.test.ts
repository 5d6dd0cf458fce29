import { isSegmentBlocked } from '@engine/bsp';
import { createRandom } from '@engine/math';
import { hashData } from '@engine/math/file';
import { describe, expect, test } from 'vitest';
import { BODY, aimAt, createMaze, type Arena, type Skill } from '../../src/sim';
import { Bot } from '../../src/sim/bots/bot';
import { Senses } from '../../src/sim/bots/senses';
import { Match } from '../../src/sim/match/match';
import { createFlare } from '../../src/sim/match/state';
import { prepareArena } from '../../src/sim/bots';
import { createBotMatch, watchBotMatch } from './bot-match';
import { createDuel, createYard } from './yard';

const maze = prepareArena(createMaze());
const yard = createYard();
const walled = createYard((model) => model.box('stone', 0, 0, 4, 0.4, -0.1, 3));

test('a seed gives one match, and its recorded inputs give it again with no bots', () => {
  const options = { mode: 'turf', seed: 7, seconds: 15 } as const;
  const lineup = createBotMatch(maze, options);
  const replay = new Match(maze.arena, options);
  for (const { slot, name } of lineup.match.state.players) replay.join(slot, name, true);
  while (replay.state.phase !== 'over') {
    const inputs = lineup.bots.map((bot) => bot && { ...bot.play() });
    lineup.match.step(inputs);
    replay.step(inputs);
  }
  const hashOf = (seed: number) => {
    const again = createBotMatch(maze, { ...options, seed });
    while (again.match.state.phase !== 'over') again.step();
    return hashData(again.match.state);
  };
  expect(replay.state.splats.length).toBeGreaterThan(100);
  expect(hashData(replay.state)).toBe(hashData(lineup.match.state));
  expect(hashOf(7)).toBe(hashData(replay.state));
  expect(hashOf(8)).not.toBe(hashData(replay.state));
});

// A change to the rules, the bots, the maze or @engine/bsp's moves changes this hash. Where that is meant, raise
// PROTOCOL in src/net/wire/messages.ts, and record the hash anew: pnpm vitest run apps/paintball/test/sim/bots --update
test('a whole match of eight bots ends on its recorded hash', () => {
  const lineup = createBotMatch(maze, { mode: 'turf', seed: 1 });
  while (lineup.match.state.phase !== 'over') lineup.step();
  expect(hashData(lineup.match.state)).toMatchInlineSnapshot(`"cc8f025cadd93abf"`);
});

test.each([
  ['classic', 'hard', 'easy'],
  ['turf', 'easy', 'hard'],
] as const)('in %s, %s against %s: hard wins, and nobody escapes or sticks', (mode, ...skill) => {
  const lineup = createBotMatch(maze, { mode, seconds: 45, skill: [...skill] });
  const { stuck, escapes } = watchBotMatch(lineup);
  expect(lineup.match.state.winner).toBe(skill.indexOf('hard'));
  expect(escapes).toEqual([]);
  expect(stuck.seconds).toBeLessThan(5);
});

test('people are seated on alternate teams, and bots take their places back', () => {
  const lineup = createBotMatch(maze, { mode: 'turf', teamSize: 2 });
  expect(['a', 'b', 'c', 'd', 'e'].map((name) => lineup.seat(name))).toEqual([0, 1, 2, 3, -1]);
  lineup.unseat(1);
  expect(lineup.match.state.players[1]).toMatchObject({ active: true, bot: true });
  expect(lineup.seat('f')).toBe(1);
});

describe('senses', () => {
  /** What slot 0, at z = 5 and facing -Z, knows of slot 1. */
  function perceive(arena: Arena, z: number, setUp?: (duel: ReturnType<typeof createDuel>) => void) {
    const duel = createDuel({ arena });
    const senses = new Senses(duel.match, duel.players[0], createRandom(1));
    duel.put(1, 0, z);
    setUp?.(duel);
    duel.run(1);
    senses.listen();
    senses.look();
    const threat = senses.threat();
    return !threat ? 'nothing' : threat.seenSince >= 0 ? 'seen' : 'heard';
  }

  test('a bot sees ahead, and not behind itself or through a wall', () => {
    expect([perceive(yard, -5), perceive(yard, 12), perceive(walled, -5)]).toEqual(['seen', 'nothing', 'nothing']);
  });

  test('it hears a shot behind a wall, unless that is far off', () => {
    const fire = ({ inputs }: ReturnType<typeof createDuel>) => (inputs[1].fire = true);
    expect([perceive(walled, -5, fire), perceive(walled, -25, fire)]).toEqual(['heard', 'nothing']);
  });

  test('at night it sees far only what a flare lights', () => {
    const night = { ...yard, night: true };
    const light = ({ state }: ReturnType<typeof createDuel>) =>
      state.flares.push({ ...createFlare(), stuck: true, position: { x: 2, y: 0.2, z: -15 } });
    expect([perceive(night, -2), perceive(night, -15), perceive(night, -15, light)]).toEqual([
      'seen',
      'nothing',
      'seen',
    ]);
  });
});

describe('tactics', () => {
  /** A bot in slot 0 against a scripted slot 1. */
  function spar(arena: Arena, skill: Skill) {
    const duel = createDuel({ arena });
    const bot = new Bot(duel.match, prepareArena(arena).navigation, 0, skill);
    const step = (change = {}) => {
      Object.assign(duel.inputs[0], bot.play(), change);
      return duel.run(1);
    };
    return { ...duel, bot, step };
  }

  test('a hard bot leads a runner whom a straight shot would miss by two metres', () => {
    const { players, inputs, put, step } = spar(yard, 'hard');
    put(1, -6, -9);
    inputs[1].moveX = 1;
    for (let tick = 0; tick < 130; tick++) step({ moveX: 0, moveZ: 0 });
    expect(players[0].hits).toBeGreaterThanOrEqual(2);
  });

  test('a hard bot steps out of the way of a ball that hits an easy one', () => {
    const ballsTaken = (skill: Skill) => {
      const { players, inputs, bot, step, put } = spar(yard, skill);
      put(1, 0, -17);
      aimAt(players[1], { ...players[0].position, y: 1 }, inputs[1]);
      inputs[1].fire = true;
      // Only a dodge may move it.
      for (let tick = 0; tick < 60; tick++)
        step({ fire: false, ...(bot.activity !== 'dodge' && { moveX: 0, moveZ: 0 }) });
      return players[0].taken;
    };
    expect([ballsTaken('hard'), ballsTaken('easy')]).toEqual([0, 1]);
  });

  test('a bot that must reload gets behind a wall', () => {
    const { players, bsp, put, step } = spar(walled, 'hard');
    put(0, 4.5, 3);
    put(1, 2, -8);
    const isHidden = () =>
      isSegmentBlocked(bsp, { ...players[1].position, y: BODY.muzzle }, { ...players[0].position, y: BODY.chest });
    expect(isHidden()).toBe(false);
    players[0].reloadTicks = 100;
    for (let tick = 0; tick < 90; tick++) step();
    expect(isHidden()).toBe(true);
  });
});
