import { afterAll, expect, test } from 'vitest';
import { hostOnline } from '../../src/net';
import { startServer } from '../../src/server/server';
import { readSettings } from '../../src/server/settings';
import { createInput, createMaze } from '../../src/sim';
import { playUntil } from '../net/player';
import { endLaunched, health, holdPort, launchServer } from './processes';

afterAll(endLaunched);

test('the server prints its address, and on SIGTERM lets a match end, says why it goes, and exits cleanly', async () => {
  const { url, child, exited } = await launchServer({ DRAIN_SECONDS: '100' });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  const options = { server: url, arena: createMaze(), mode: 'turf', seconds: 1 } as const;
  const session = await hostOnline(options);

  child.kill('SIGTERM');
  await expect.poll(() => health(url), { timeout: 60_000 }).toMatchObject({ code: 503, status: 'stopping' });
  await expect(hostOnline(options)).rejects.toThrow(/server is stopping/);
  await playUntil([session], () => session.status === 'closed');
  session.update(0.5, createInput());
  expect(session.view.phase).toBe('over');
  expect(session.closeReason).toMatch(/server has stopped/);
  expect(await exited).toBe(0);
});

test('a port in use and a wrong Redis setting get clear errors', async () => {
  const { port, release } = await holdPort();
  await expect(startServer({ port })).rejects.toThrow(`Port ${port} is in use`);
  await release();
  await expect(startServer({ port: 0, redisUrl: 'secret@localhost' })).rejects.toThrow(
    /^REDIS_URL is not a Redis address/,
  );
});

test('settings keep to loopback unless a flag opens it, and refuse what they cannot use', () => {
  const hosts = [[], ['--host'], ['--', '--host', '::1'], ['--host=10.0.0.2']].map(
    (args) => readSettings(args, { HOST: 'x' }).host,
  );
  expect(hosts).toEqual(['127.0.0.1', '0.0.0.0', '::1', '10.0.0.2']);
  expect(
    readSettings([], { PORT: ' 8080 ', REDIS_URL: '', PUBLIC_ADDRESS: 'https://play.example.com/1/' }),
  ).toMatchObject({ port: 8080, redisUrl: undefined, publicAddress: 'play.example.com/1' });
  expect(() => readSettings([], { PORT: 'eighty' })).toThrow(/PORT is "eighty"/);
  expect(readSettings([], { ALLOWED_ORIGINS: 'https://a.example/, http://b.example:81' }).allowedOrigins).toEqual([
    'https://a.example',
    'http://b.example:81',
  ]);
  expect(() => readSettings([], { ALLOWED_ORIGINS: '*' })).toThrow(/ALLOWED_ORIGINS has/);
  expect(() => readSettings(['--open'], {})).toThrow(/--host/);
});
