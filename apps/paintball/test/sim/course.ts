import type { Arena, Link, MovingPart } from '../../src/sim';
import { assemble } from '../../src/sim/arena/arena';
import { Modeller } from '../../src/sim/arena/modeller';

const at = (x: number, y: number, z: number) => ({ x, y, z });

/** Places on the course, and the indices of its moving parts. */
export const COURSE = {
  room: at(-16, 0, 5),
  west: at(-6, 0, 2),
  east: at(9, 0, 7),
  tower: at(16, 3.2, 1),
  door: 0,
  lift: 1,
  platform: 2,
};

const LINKS = {
  jump: { kind: 'jump', from: at(-1.7, 0, -6), to: at(1.7, 0, -6) },
  platform: { kind: 'ride', part: COURSE.platform, from: at(-1.8, 0, 6), to: at(6.8, 0, 6) },
  lift: { kind: 'ride', part: COURSE.lift, from: at(8.8, 0, 0), to: at(12.8, 3.2, 0) },
  climb: { kind: 'climb', from: at(15, 0, 4.8), to: at(15, 3.2, 3.2) },
  drop: { kind: 'drop', from: at(15, 3.2, -3.2), to: at(15, 0, -5.5) },
} satisfies Record<string, Link>;

function part(kind: MovingPart['kind'], box: number[], travel: MovingPart['travel'], seconds: number): MovingPart {
  const model = new Modeller();
  model.box('wood', box[0], box[1], box[2], box[3], box[4], box[5]);
  return { kind, ...assemble(model.parts()), travel, seconds, waitSeconds: kind === 'door' ? 0.75 : 1.5 };
}

/**
 * From west to east: a room behind a door, a yard, a chasm that can be jumped in the north and has a platform in the
 * south, a second yard, and a tower with a lift.
 */
export function createCourse(links = Object.keys(LINKS) as readonly (keyof typeof LINKS)[]): Arena {
  const model = new Modeller();
  model.box('ground', -11.5, 0, 21, 24, -1, 0);
  model.box('ground', 11.5, -7, 21, 10, -1, 0);
  model.box('ground', 14, 5, 16, 14, -1, 0);
  for (const z of [-6.5, 6.5]) model.box('stone', -10, z, 0.6, 11, -0.1, 4);
  model.box('stone', -10, 0, 0.6, 2, 2.4, 4);
  model.box('stone', 15, 0, 6, 8, -0.1, 3.2);
  const base = (x: number, yaw: number) => [-8, -5, 5, 8].map((z) => ({ position: at(x, 0.01, z), yaw }));
  return {
    name: 'Course',
    night: false,
    seed: null,
    ...assemble(model.parts()),
    bounds: { min: at(-22, 0, -12), max: at(22, 4, 12) },
    spawns: [base(-20, -Math.PI / 2), base(20, Math.PI / 2)],
    sandPit: null,
    lamps: [],
    movingParts: [
      part('door', [-10, 0, 0.2, 2, 0, 2.4], at(0, 0, 1.95), 0.5),
      part('lift', [10.8, 0, 2.35, 2.4, -0.2, 0.02], at(0, 3.18, 0), 2),
      part('platform', [0.25, 6, 2.4, 2.4, -0.3, 0], at(4.5, 0, 0), 2),
    ],
    links: links.map((name) => LINKS[name]),
    zones: [COURSE.west, COURSE.tower, at(-6, 0, -6), COURSE.east],
    snow: [{ min: at(-9, -1, -12), max: at(-1, 1, 0) }],
    fenced: true,
  };
}
