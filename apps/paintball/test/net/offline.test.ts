import { expect, test } from 'vitest';
import { startOffline } from '../../src/net';
import { MOTION, createInput } from '../../src/sim';
import { createYard } from '../sim/yard';

const arena = createYard();

test.each([24, 60, 144])('at %i frames a second a player runs evenly at full speed', async (rate) => {
  const session = await startOffline({ arena, mode: 'free' });
  const input = { ...createInput(), moveX: 1 };
  const { position } = session.view.players[0];
  session.update(1 / rate, input);
  expect(position.x).toBeGreaterThan(0);
  for (let frame = 0; frame < rate; frame++) session.update(1 / rate, input);
  for (let frame = 0; frame < rate; frame++) {
    const before = position.x;
    session.update(1 / rate, input);
    expect((position.x - before) * rate).toBeCloseTo(MOTION.speed, 3);
  }
});

test('a tap between two ticks still fires, once', async () => {
  const session = await startOffline({ arena, mode: 'free' });
  let shots = 0;
  for (let frame = 0; frame < 400; frame++) {
    session.update(1 / 500, { ...createInput(), fire: frame === 3 });
    shots += session.events.filter(({ type }) => type === 'shot').length;
  }
  expect(shots).toBe(1);
});

test('free play has one player and no clock, and a match fills its places with bots', async () => {
  const free = await startOffline({ arena, mode: 'free' });
  expect(free.view).toMatchObject({ phase: 'playing', timeLeft: Infinity });
  expect(free.view.players.filter(({ active }) => active)).toHaveLength(1);
  const match = await startOffline({ arena, mode: 'turf', teamSize: 2, name: 'Ada' });
  expect(match.view.players.filter(({ active }) => active).map(({ bot }) => bot)).toEqual([false, true, true, true]);
  expect(match.view.players[match.view.me].name).toBe('Ada');
});
