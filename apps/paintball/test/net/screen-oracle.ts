// Says what is really on a player's screen, by placing their camera as the page does and casting rays to the surface of
// a body. It shares nothing with the server's filter but the collision tree and the figures.
import { createHit, isSegmentBlocked, raycast, sweepSphere } from '@engine/bsp';
import { createRandom, distanceVec3, randomBetween, type Vec3Like } from '@engine/math';
import { Sight } from '../../src/server/secrecy/sight';
import { BODY, CAMERA, CROUCHED, LIGHT_RANGE, TO_SUN, WIDEST_ASPECT, type Player } from '../../src/sim';
import type { Lineup } from '../../src/sim/bots';
import type { MatchArena } from '../../src/sim/match/match-arena';

const hit = createHit();
const along = (from: Vec3Like, { x, y, z }: Vec3Like, far: number) => ({
  x: from.x + x * far,
  y: from.y + y * far,
  z: from.z + z * far,
});
const between = (from: Vec3Like, to: Vec3Like) => along(to, from, -1);
const dot = (a: Vec3Like, b: Vec3Like) => a.x * b.x + a.y * b.y + a.z * b.z;
const UP = { x: 0, y: 1, z: 0 };

export function placeCamera({ bsp }: MatchArena, feet: Vec3Like, yaw: number, pitch: number, jumped = 0) {
  const [sin, cos] = [Math.sin(pitch), Math.cos(pitch)];
  const ahead = { x: -Math.sin(yaw) * cos, y: sin, z: -Math.cos(yaw) * cos };
  const up = { x: Math.sin(yaw) * sin, y: cos, z: Math.cos(yaw) * sin };
  const right = { x: Math.cos(yaw), y: 0, z: -Math.sin(yaw) };
  // Looking down shortens the camera's boom, and a climb lowers it.
  const length = Math.min(CAMERA.distance, CAMERA.rise / Math.max(1e-6, -sin));
  const rise = Math.min(-sin * length, Math.max(0, CAMERA.rise - Math.max(0, jumped - 1.09)));
  const flat = Math.sqrt(1 - (rise / length) ** 2);
  const boom = { x: Math.sin(yaw) * flat, y: rise / length, z: Math.cos(yaw) * flat };
  let eye = along(feet, UP, 2 * CAMERA.radius);
  for (const [way, far] of [
    [UP, CAMERA.height - Math.min(1.09, jumped) - 2 * CAMERA.radius],
    [right, CAMERA.shoulder],
    [boom, length],
  ] as const) {
    const isStopped = sweepSphere(bsp, eye, along(eye, way, far), CAMERA.radius, hit);
    eye = along(eye, way, isStopped ? Math.max(0, hit.distance - 0.005) : far);
  }
  const hasLineTo = (point: Vec3Like) => !isSegmentBlocked(bsp, eye, point);
  const frames = (point: Vec3Like) => {
    const way = between(eye, point);
    const half = dot(way, ahead) * Math.tan(CAMERA.fov / 2);
    return Math.abs(dot(way, up)) < half && Math.abs(dot(way, right)) < half * WIDEST_ASPECT;
  };
  return { hasLineTo, shows: (point: Vec3Like) => frames(point) && hasLineTo(point) };
}

/** The top of the head, the tip of the gun unless it is in a wall, and three rings round the body. */
export function bodyPoints(
  { bsp }: MatchArena,
  { position, yaw, crouched }: Pick<Player, 'position' | 'yaw' | 'crouched'>,
) {
  const scale = crouched ? CROUCHED.height / BODY.height : 1;
  const at = (height: number, turn: number, far: number) =>
    along(along(position, UP, height * scale), { x: -Math.sin(yaw + turn), y: 0, z: -Math.cos(yaw + turn) }, far);
  const rings = [0.3, 0.9, 1.4].flatMap((height) => [0, 1, 2, 3].map((i) => at(height, i * 1.57 + height, 0.3)));
  const gun = at(BODY.muzzle, 0, 0.8);
  return [at(BODY.height, 0, 0), ...rings, ...(isSegmentBlocked(bsp, at(BODY.muzzle, 0, 0), gun) ? [] : [gun])];
}

/** Where the sun, the lanterns and the flares throw the shadows of those points. */
function shadowPoints({ bsp, night, lamps }: MatchArena, flares: Vec3Like[], points: Vec3Like[]) {
  const lights = [
    { at: along(points[0], TO_SUN, 1000), range: 2000 },
    ...flares.map((at) => ({ at, range: LIGHT_RANGE.flare })),
    ...(night ? lamps : []).map((at) => ({ at, range: LIGHT_RANGE.lamp })),
  ].filter(({ at, range }) => distanceVec3(at, points[0]) < range + 2);
  return lights.flatMap(({ at, range }) =>
    points.flatMap((point) => {
      const left = range - distanceVec3(at, point);
      const lands = left > 0 && !isSegmentBlocked(bsp, at, point) && raycast(bsp, point, between(at, point), left, hit);
      return lands ? [along(hit.point, hit.normal, 0.01)] : [];
    }),
  );
}

/** 150 ms there and back, and the 83 ms by which the others are shown late, and half the wait for a snapshot. */
const LAG_TICKS = 16;
/** 30 ms each way. */
const JITTER_TICKS = 4;

/**
 * Plays a match of bots, each behind the server's filter. At each snapshot, a bot's screen shows the others as they
 * were a lag ago. It is judged twice: with the bot's own aim, and flicked at random toward each hidden opponent.
 */
export function watchScreens(lineup: Lineup) {
  const { match } = lineup;
  const { state, arena } = match;
  const random = createRandom(match.seed);
  const sights = state.players.map((player) => new Sight(match, player));
  const tally = { samples: 0, hidden: 0, leftOut: 0, missed: 0, missedByFlick: 0, missedShadows: 0 };
  const floors = state.players.map(() => 0);
  const history = [];
  while (state.phase !== 'over') {
    lineup.step();
    lineup.step();
    for (const { slot, grounded, position } of state.players) {
      // Harsher than the page, whose camera takes a moment to rise onto a ledge.
      if (grounded || position.y < floors[slot]) floors[slot] = position.y;
    }
    for (const sight of sights) sight.update(LAG_TICKS);
    history.unshift({
      players: state.players.map(({ position, yaw, crouched }) => ({ position: { ...position }, yaw, crouched })),
      flares: state.flares.map(({ position }) => ({ ...position })),
      sent: sights.map((sight) => state.players.map((other) => sight.shows(other))),
    });
    history.length = Math.min(history.length, LAG_TICKS);
    const then = history[Math.round((LAG_TICKS + randomBetween(random, -JITTER_TICKS, JITTER_TICKS)) / 2)];
    if (!then) continue;
    const cameras = state.players.map(({ slot, position, yaw, pitch }) =>
      placeCamera(arena, position, yaw, pitch, position.y - floors[slot]),
    );
    for (const other of state.players) {
      const pose = then.players[other.slot];
      const body = bodyPoints(arena, pose);
      let shadows: Vec3Like[];
      for (const { slot, team, position } of state.players) {
        if (team === other.team) continue;
        const isHidden = !body.some(cameras[slot].hasLineTo);
        tally.samples++;
        tally.hidden += Number(isHidden);
        if (then.sent[slot][other.slot]) continue;
        tally.leftOut += Number(isHidden);
        tally.missed += Number(!isHidden && body.some(cameras[slot].shows));
        const toward = Math.atan2(position.x - pose.position.x, position.z - pose.position.z);
        const flicked = placeCamera(
          arena,
          position,
          toward + randomBetween(random, -1, 1),
          randomBetween(random, -0.9, 0.4),
          position.y - floors[slot],
        );
        tally.missedByFlick += Number(body.some(flicked.shows));
        shadows ??= shadowPoints(arena, then.flares, body);
        tally.missedShadows += Number(shadows.some(cameras[slot].shows));
      }
    }
  }
  return tally;
}
