import { afterAll, afterEach, beforeAll, expect, test } from 'vitest';
import { hostOnline, joinOnline, type Session } from '../../src/net';
import { createMaze } from '../../src/sim';
import { settleLevel } from '../../src/sim/level/settle';
import { startServer, type RunningServer } from '../../src/server/server';
import { startLagProxy } from '../net/lag-proxy';
import '../net/patience';
import { playUntil } from '../net/player';
import { createYard } from '../sim/yard';

let server: RunningServer;
let proxy: Awaited<ReturnType<typeof startLagProxy>>;
const sessions: Session[] = [];
const kept = async (entering: Promise<Session>) => sessions[sessions.push(await entering) - 1];
const arena = createMaze();

beforeAll(async () => {
  server = await startServer({ port: 0 });
  proxy = await startLagProxy({ target: server.url, latency: 0.15, jitter: 0.03 });
});
afterEach(() => sessions.splice(0).forEach((session) => session.leave()));
afterAll(async () => {
  await server.stop();
  await proxy.stop();
});

test('over a slow line, a late joiner and a player who was cut off end with the same score and paint', async () => {
  const host = await kept(hostOnline({ server: proxy.url, arena, mode: 'turf', seconds: 3, name: 'Ada' }));
  await playUntil([host], () => host.view.splats.length > 0 || host.view.phase === 'over');
  const guest = await kept(joinOnline({ server: server.url, room: String(host.room), name: '<b>Bo</b>\n' }));
  expect(guest.arena.mesh).toEqual(arena.mesh);
  expect([host.view.me, guest.view.me]).toEqual([0, 1]);

  proxy.cut();
  await playUntil([host, guest], () => host.status === 'reconnecting');
  await playUntil(
    [host, guest],
    () => host.status !== 'reconnecting' && [host, guest].every(({ view }) => view.phase === 'over'),
  );
  expect(host.status).toBe('connected');
  expect(host.view.me).toBe(0);
  expect(host.view.splats.length).toBeGreaterThan(0);
  expect(guest.view.splats).toEqual(host.view.splats);
  expect(guest.view.score).toEqual(host.view.score);
  expect(host.view.players.slice(0, 2).map(({ name }) => name)).toEqual(['Ada', '<b>Bo</b>']);

  guest.rematch();
  await playUntil([host, guest], () => host.view.round === 2);
  guest.leave();
  await playUntil([host], () => host.view.players[1].bot);
});

test('a line that dies without closing, along with the idle connections beside it, is noticed and mended', async () => {
  const host = await kept(hostOnline({ server: proxy.url, arena, mode: 'classic', teamSize: 1 }));
  proxy.silence();
  await playUntil([host], () => host.status === 'reconnecting');
  await playUntil([host], () => host.status !== 'reconnecting');
  expect(host.status).toBe('connected');
  proxy.cut();
});

test('a dropped level reaches a joiner through the room, and a full room says so', async () => {
  // Enough boxes that the level takes several messages.
  const yard = createYard((model) => {
    for (let i = 0; i < 400; i++) model.box('wood', 20 + (i % 20) * 0.4, Math.floor(i / 20) * 0.4, 0.3, 0.3, -0.1, 1);
  });
  const level = settleLevel('yard.obj', yard.surfaces, true);
  const host = await kept(hostOnline({ server: server.url, arena: level, mode: 'turf', teamSize: 1 }));
  const guest = await kept(joinOnline({ server: server.url, room: String(host.room) }));
  expect(guest.arena).toMatchObject({
    name: 'yard.obj',
    night: true,
    seed: null,
    spawns: JSON.parse(JSON.stringify(level.spawns)),
  });
  expect(guest.arena.surfaces.map(({ positions }) => positions)).toEqual(
    level.surfaces.map(({ positions }) => positions),
  );
  await expect(joinOnline({ server: server.url, room: String(host.room) })).rejects.toMatchObject({
    code: 'ROOM_FULL',
  });
});

test('a level that cannot be played is refused with its cause, and the next room works', async () => {
  const tiny = createYard();
  tiny.surfaces[0].positions = tiny.surfaces[0].positions.map((value) => value / 100);
  await expect(hostOnline({ server: server.url, arena: tiny, mode: 'turf' })).rejects.toThrow(/no floor with room/);
  expect((await kept(hostOnline({ server: server.url, arena, mode: 'turf' }))).status).toBe('connected');
});

test('wrong links and options get their own errors', async () => {
  for (const room of ['nowhere', '../../health', '']) {
    await expect(joinOnline({ server: server.url, room })).rejects.toMatchObject({ code: 'NO_SUCH_ROOM' });
  }
  await expect(hostOnline({ server: server.url, arena, mode: 'turf', teamSize: 9 })).rejects.toThrow(
    /teamSize.*1 to 4/,
  );
});
