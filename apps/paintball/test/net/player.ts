import { setTimeout as sleep } from 'node:timers/promises';
import type { Session } from '../../src/net';
import { createInput, type Input } from '../../src/sim';

/** Walks in curves and sprays the ground. */
export function wander(input: Input, frame: number, slot: number): Input {
  input.yaw = frame / 50 + slot;
  input.pitch = -0.25;
  input.moveX = -Math.sin(input.yaw / 3);
  input.moveZ = -Math.cos(input.yaw / 3);
  input.weapon = 1;
  input.fire = true;
  input.jump = frame % 97 === 0;
  input.flare = frame % 200 === 0;
  return input;
}

/** Plays sessions in real time until something holds. The test's own limit guards against a hang. */
export async function playUntil(sessions: Session[], holds: () => boolean) {
  const input = createInput();
  for (let frame = 0, last = performance.now(); !holds(); frame++) {
    await sleep(16);
    const now = performance.now();
    for (const session of sessions) session.update((now - last) / 1000, wander(input, frame, session.view.me));
    last = now;
  }
}
