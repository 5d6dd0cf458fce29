import { describe, expect, test } from 'vitest';
import { CROUCHED, MARKER, MOTION, PISTOL, REFILL, WEAPONS, aimAt } from '../../src/sim';
import { count, createDuel, createYard } from './yard';

describe('paint underfoot', () => {
  test.each([
    ['walks on bare ground', -1, {}, MOTION.speed],
    ['creeps on bare ground', -1, { crouch: true }, MOTION.crouchSpeed],
    ['walks on their own colour', 0, {}, MOTION.speed],
    ['slides on their own colour', 0, { crouch: true }, MOTION.slideSpeed],
    ['cannot slide and fire', 0, { crouch: true, fire: true }, MOTION.crouchSpeed],
    ['is slowed by the other colour', 1, {}, MOTION.slowedSpeed],
    ['cannot slide on the other colour', 1, { crouch: true }, MOTION.crouchSpeed],
  ])('a player %s', (_, painter, buttons, speed) => {
    const { players, inputs, run, paint } = createDuel();
    for (let x = 0; painter >= 0 && x < 20; x++) paint(painter, x, 0, 5, 1);
    Object.assign(inputs[0], { moveX: 1 }, buttons);
    run(30);
    const { x } = players[0].position;
    run(60);
    expect(players[0].position.x - x).toBeCloseTo(speed, 2);
  });

  test('a slide carries over a gap of a metre, and ends where the paint does', () => {
    const { players, inputs, run, paint } = createDuel();
    for (const x of [0, 2, 4, 7, 9]) paint(0, x, 0, 5, 1.05);
    Object.assign(inputs[0], { moveX: 1, crouch: true });
    run(25);
    while (players[0].position.x < 10) expect((run(1), players[0].velocity.x)).toBeCloseTo(MOTION.slideSpeed, 6);
    run(30);
    expect(players[0].velocity.x).toBeCloseTo(MOTION.crouchSpeed, 6);
  });

  test('a slide goes on up a ramp', () => {
    const arena = createYard((model) =>
      model.face('stone', [
        [1, 0, 3],
        [1, 0, 7],
        [6, 2.9, 7],
        [6, 2.9, 3],
      ]),
    );
    const { players, inputs, run, paint } = createDuel({ arena });
    paint(0, 0, 0, 5, 1);
    for (let x = 1.2; x < 6; x += 0.5) paint(0, x, (x - 1) * 0.58, 5, 0.8, { x: -0.5, y: 0.865, z: 0 });
    Object.assign(inputs[0], { moveX: 1, crouch: true });
    while (players[0].position.x < 5.5) expect((run(1), players[0].footing)).toBe(1);
  });

  test.each([
    [0, false, REFILL.ticks],
    [0, true, REFILL.ticks / REFILL.slidingGain],
    [1, true, Infinity],
  ])('on the paint of team %i, with crouch %s, a hopper fills in %d ticks', (painter, crouch, ticks) => {
    const { players, inputs, run, paint } = createDuel();
    paint(painter, 0, 0, 5, 1);
    Object.assign(inputs[0], { weapon: MARKER, crouch });
    run(2);
    players[0].ammo[MARKER] = 1;
    run(25);
    expect(players[0].ammo[MARKER]).toBe(1 + Math.floor((25 * WEAPONS[MARKER].hopper) / ticks));
  });
});

describe('climbing', () => {
  const tower = createYard((model) => model.box('stone', 0, 0, 6, 6, -0.1, 2.9));

  /** How high slot 0 stands after a run at a wall that a slot has shot at. */
  function climb(painter: number, heights: number[], crouch = true) {
    const { players, inputs, run, put } = createDuel({ arena: tower });
    put(painter, 0, 7);
    for (const y of heights) {
      aimAt(players[painter], { x: 0, y, z: 3 }, inputs[painter]);
      inputs[painter].fire = true;
      run(1);
      inputs[painter].fire = false;
      run(30);
    }
    put(0, 0, 4);
    Object.assign(inputs[0], { moveZ: -1, crouch });
    run(90);
    return players[0].grounded ? Math.round(players[0].position.y * 10) / 10 : 0;
  }

  test('a wall that is painted to the top is climbed, and no other', () => {
    const stripe = [0.8, 2.1];
    expect([climb(0, stripe), climb(1, stripe), climb(0, [0.5]), climb(0, stripe, false)]).toEqual([2.9, 0, 0, 0]);
  });
});

describe('crouching', () => {
  test('low cover shelters a player who crouches, also from a shooter who saw them so a moment ago', () => {
    const arena = createYard((model) => model.box('stone', 0, -4.2, 4, 0.4, -0.1, 1.15));
    const hits = (crouchTicks: number, lag = 0) => {
      const { players, inputs, run } = createDuel({ arena });
      aimAt(players[0], { x: 0, y: 1.3, z: -5 }, inputs[0]);
      Object.assign(inputs[0], { fire: true, lag });
      inputs[1].crouch = true;
      const events = run(crouchTicks);
      inputs[1].crouch = false;
      return count([...events, ...run(30)], 'hit');
    };
    expect([hits(1), hits(30), hits(10), hits(10, 10)]).toEqual([1, 0, 1, 0]);
  });

  test('a crouching player passes under a beam, and stands up only beyond it', () => {
    const arena = createYard((model) => model.box('wood', 0, 2, 4, 2, CROUCHED.height + 0.1, 2));
    const { players, inputs, run } = createDuel({ arena });
    Object.assign(inputs[0], { moveZ: -1, weapon: PISTOL });
    run(60);
    expect(players[0].position.z).toBeGreaterThan(3);
    inputs[0].crouch = true;
    run(25);
    inputs[0].crouch = false;
    run(5);
    expect(players[0].crouched).toBe(true);
    run(60);
    expect(players[0].crouched).toBe(false);
    expect(players[0].position.z).toBeLessThan(0);
  });
});
