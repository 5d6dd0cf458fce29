import { describe, expect, test } from 'vitest';
import { BOMB, BURST, MARKER, PISTOL, ROLLER, WEAPONS, aimAt, spreadOf } from '../../src/sim';
import { count, createDuel, createYard } from './yard';

describe('the pistol', () => {
  test.each([2, 5, 8, 12])('six clicks, one every %i ticks, fire six balls', (ticks) => {
    const { inputs, run } = createDuel({ players: 1 });
    const events = Array.from({ length: 6 * ticks + 60 }, (_, tick) => {
      inputs[0].fire = tick < 6 * ticks && tick % ticks === 0;
      return run(1);
    });
    expect(count(events.flat(), 'shot')).toBe(6);
  });

  test('quick shots stray, and a pause steadies it', () => {
    const { players, inputs, run } = createDuel({ players: 1 });
    for (let tick = 0; tick < 30; tick++) {
      inputs[0].fire = tick % 10 === 0;
      run(1);
    }
    expect(spreadOf(players[0], PISTOL)).toBeGreaterThan(WEAPONS[MARKER].spread);
    run(60);
    expect(spreadOf(players[0], PISTOL)).toBe(WEAPONS[PISTOL].spread);
  });
});

describe('the roller', () => {
  function rollAhead(arena = createYard()) {
    const duel = createDuel({ arena, mode: 'turf' });
    Object.assign(duel.inputs[0], { weapon: ROLLER, pitch: 1.5 });
    duel.run(15);
    Object.assign(duel.inputs[0], { fire: true, moveZ: -1 });
    return { ...duel, events: duel.run(150) };
  }

  test('a press flicks three balls, and holding it lays an unbroken stripe and runs an opponent over', () => {
    const { match, events } = rollAhead();
    expect([count(events, 'shot'), count(events, 'out')]).toEqual([3, 1]);
    for (let z = 4; z > -5; z -= 0.1) {
      for (const x of [-0.3, 0, 0.3]) expect(match.turf.ownerAt({ x, y: 0, z })).toBe(0);
    }
  });

  test('it reaches neither ground nor opponents through a wall', () => {
    const { match, events } = rollAhead(createYard((model) => model.box('stone', 0, -4.5, 8, 0.1, -0.1, 30)));
    expect(count(events, 'hit')).toBe(0);
    expect([-4.2, -4.7].map((z) => match.turf.ownerAt({ x: 0, y: 0, z }))).toEqual([0, -1]);
  });
});

describe('the bomb', () => {
  /** Slot 0 throws a bomb at (0, 0, -3), with slot 1 standing at x. */
  function bomb(x: number, arena = createYard()) {
    const { match, players, inputs, run, put } = createDuel({ arena });
    put(1, x, -3);
    inputs[0].weapon = BOMB;
    aimAt(players[0], { x: 0, y: 0, z: -3 }, inputs[0]);
    inputs[0].fire = true;
    expect(count(run(100), 'burst')).toBe(1);
    return { soak: players[1].soak, area: match.turf.area[0] };
  }

  test('it soaks less the further off it bursts, and paints several square metres', () => {
    const [near, far, beyond] = [1, 2, BURST.reach + 0.3].map((x) => bomb(x));
    expect(near.soak).toBe(BURST.soak);
    expect(far.soak).toBeGreaterThan(0);
    expect(far.soak).toBeLessThan(near.soak);
    expect(beyond.soak).toBe(0);
    expect(beyond.area).toBeGreaterThan(4);
  });

  test('a wall shelters from it', () => {
    const walled = createYard((model) => model.box('stone', 0.55, -3, 0.1, 3, -0.1, 3));
    expect(bomb(1, walled).soak).toBe(0);
  });
});
