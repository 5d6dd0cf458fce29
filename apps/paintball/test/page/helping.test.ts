import { expect, test } from 'vitest';
import { assistAim } from '../../src/client/play/aim-assist';
import { Lesson } from '../../src/client/play/lesson';
import { BODY } from '../../src/sim';
import { createPlayer } from '../../src/sim/match/state';

/** The heading after half a second, with another player straight ahead. */
function headingAfterHelp(yaw, { slot = 1, isBlocked = false } = {}) {
  const players = [0, slot].map((each) => ({ ...createPlayer(each), active: true }));
  players[1].position.z = -10;
  const view = { yaw, pitch: 0 };
  for (let frame = 0; frame < 30; frame++) {
    assistAim(1 / 60, view, { x: 0, y: BODY.chest, z: 0 }, { players, me: 0 }, { isBlocked: () => isBlocked });
  }
  return view.yaw;
}

test('a thumb is drawn toward an opponent near the crosshair, and to nobody else', () => {
  expect(headingAfterHelp(0.08)).toBeGreaterThan(0);
  expect(headingAfterHelp(0.08)).toBeLessThan(0.03);
  expect(headingAfterHelp(0.2)).toBe(0.2);
  expect(headingAfterHelp(0.08, { slot: 2 })).toBe(0.08);
  expect(headingAfterHelp(0.08, { isBlocked: true })).toBe(0.08);
});

test('the lesson is over in under a minute, even for a player who does nothing', () => {
  const lesson = new Lesson();
  const lines = new Set();
  for (let frame = 0; frame < 59 * 60 && lesson.step; frame++) {
    lines.add(lesson.step.text);
    lesson.update(1 / 60, createPlayer(0));
  }
  expect([lesson.step, lines.size]).toEqual([undefined, 5]);
});
