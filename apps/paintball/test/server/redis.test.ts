import { canRunWith, findProgram } from '@engine/test-kit/paths';
import { afterAll, describe, expect, test } from 'vitest';
import { hostOnline, joinOnline } from '../../src/net';
import { createInput, createMaze } from '../../src/sim';
import { playUntil } from '../net/player';
import { endLaunched, health, holdPort, launch, launchServer } from './processes';

const redisServer = findProgram('redis-server');
afterAll(endLaunched);

describe.runIf(canRunWith('redis-server', redisServer, 'On Debian: apt-get install redis-server.'))(
  'with Redis',
  () => {
    test('a room made on one process is joined through another, and outlives that one and Redis', async () => {
      const held = [await holdPort(), await holdPort()];
      const [port, firstPort] = held.map((each) => each.port);
      await Promise.all(held.map(({ release }) => release()));
      const redis = await launch(
        String(redisServer),
        ['--bind', '127.0.0.1', '--port', `${port}`, '--save', ''],
        /Ready to accept/,
      );
      // Colyseus gives another process two seconds to answer, which a busy machine can miss.
      const env = { REDIS_URL: `redis://127.0.0.1:${port}`, COLYSEUS_PRESENCE_SHORT_TIMEOUT: '60000' };
      const first = await launchServer({ ...env, PORT: `${firstPort}`, PUBLIC_ADDRESS: `127.0.0.1:${firstPort}/1` });
      const second = await launchServer(env);

      const host = await hostOnline({ server: first.url, arena: createMaze(), mode: 'turf', teamSize: 2, name: 'Ada' });
      const guest = await joinOnline({ server: second.url, room: String(host.room), name: 'Bo' });
      await playUntil([host, guest], () => host.view.players[1].name === 'Bo');
      expect(guest.view.players[0].name).toBe('Ada');
      expect(await health(first.url)).toMatchObject({ code: 200, rooms: 1, players: 2 });
      expect(await health(second.url)).toMatchObject({ code: 200, rooms: 0, players: 0 });

      second.child.kill('SIGTERM');
      expect(await second.exited).toBe(0);
      redis.child.kill('SIGTERM');
      await redis.exited;
      expect(await health(first.url)).toMatchObject({ code: 503, status: 'no redis' });
      guest.update(0.5, createInput());
      const { timeLeft } = guest.view;
      await playUntil([host, guest], () => Math.abs(guest.view.timeLeft - timeLeft) > 0.5);
      expect([host.status, guest.status]).toEqual(['connected', 'connected']);
      host.leave();
      guest.leave();
    });
  },
);
