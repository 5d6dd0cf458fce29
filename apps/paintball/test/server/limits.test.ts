import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createRandom } from '@engine/math';
import { Client, type Room } from 'colyseus.js';
import { afterAll, beforeAll, expect, test } from 'vitest';
import { hostOnline, isServerUp, type Session } from '../../src/net';
import { Reader, Writer } from '../../src/net/wire/bytes';
import { CHANNEL, DOWN, PROTOCOL, ROOM_TYPE, UP } from '../../src/net/wire/messages';
import { startServer, type RunningServer } from '../../src/server/server';
import { createMaze } from '../../src/sim';
import { playUntil } from '../net/player';
import { health } from './processes';

const folder = mkdtempSync(join(tmpdir(), 'paintball-'));
const request = {
  protocol: PROTOCOL,
  mode: 'turf',
  skill: 'easy',
  teamSize: 4,
  seconds: 600,
  night: false,
  mazeSeed: null,
};
let server: RunningServer;
let bystander: Session;

beforeAll(async () => {
  mkdirSync(join(folder, 'dist'));
  writeFileSync(join(folder, 'dist/index.html'), '<p>Paintball</p>'.repeat(200));
  writeFileSync(join(folder, 'beside.txt'), 'not for the web');
  // Behind a proxy, a test can be several addresses.
  server = await startServer({
    port: 0,
    staticDir: join(folder, 'dist'),
    trustProxy: true,
    limits: { rooms: 3, roomsPerAddress: 2, levelRooms: 2 },
  });
  bystander = await hostOnline({ server: server.url, arena: createMaze(), mode: 'turf', seconds: 600 });
});
afterAll(async () => {
  bystander.leave();
  await server.stop();
  rmSync(folder, { recursive: true });
});

const clientAt = (address: string) => new Client(server.url, { headers: { 'x-forwarded-for': address } });
const message = (...numbers: number[]) => numbers.reduce((writer, number) => writer.int(number), new Writer()).finish();

/** Follows a bare connection: when it was welcomed, and what it was told as it closed. */
function follow(room: Room) {
  let farewell = '';
  const welcomed = new Promise<void>((resolve) => {
    room.onMessage(CHANNEL, (bytes: Uint8Array) => {
      const reader = new Reader(bytes);
      if (reader.int() === DOWN.farewell) farewell = reader.text();
      else resolve();
    });
  });
  return {
    welcomed,
    closed: new Promise<string>((resolve) => room.onLeave((code) => resolve(farewell || `code ${code}`))),
  };
}

async function expectBystanderUnharmed() {
  const { timeLeft } = bystander.view;
  await playUntil([bystander], () => bystander.view.timeLeft !== timeLeft || bystander.status !== 'connected');
  expect(bystander.status).toBe('connected');
}

test.each<[string, (room: Room) => void, RegExp]>([
  ['an unknown kind', (room) => room.sendBytes(CHANNEL, message(99)), /kind 99/],
  ['a cut-off input', (room) => room.sendBytes(CHANNEL, message(UP.inputs, 0, 1, 5)), /ends early/],
  ['a false count', (room) => room.sendBytes(CHANNEL, message(UP.inputs, 0, 2 ** 30)), /not a possible count/],
  ['a level that nobody asked for', (room) => room.sendBytes(CHANNEL, message(UP.level, 1, 0)), /not expected/],
  ['a message of another type', (room) => room.send('x'.repeat(500), { score: 1e6 }), /not part of the game/],
  ['an empty frame', (room) => room.connection.send(new Uint8Array()), /not part of the game/],
  ['an oversized frame', (room) => room.sendBytes(CHANNEL, new Uint8Array(20_000)), /code 1009/],
  [
    'a flood',
    (room) => Array.from({ length: 5000 }, () => room.sendBytes(CHANNEL, message(UP.rematch))),
    /too quickly/,
  ],
])('%s costs only its sender, whose place goes back to a bot', async (_, misbehave, reason) => {
  const room = await clientAt('192.0.2.1').joinById(String(bystander.room), { protocol: PROTOCOL });
  const { welcomed, closed } = follow(room);
  await welcomed;
  room.sendBytes(CHANNEL, message(UP.ready));
  misbehave(room);
  expect(await closed).toMatch(reason);
  await expect.poll(() => health(server.url), { timeout: 20_000 }).toMatchObject({ players: 1 });
  await expectBystanderUnharmed();
});

test('inputs of any numbers leave every player at a finite place', async () => {
  const room = await clientAt('192.0.2.1').joinById(String(bystander.room), { protocol: PROTOCOL, name: 'Noise' });
  const { welcomed } = follow(room);
  await welcomed;
  room.sendBytes(CHANNEL, message(UP.ready));
  const random = createRandom(1);
  const { view } = bystander;
  const { players } = view;
  let framesInPlay = 0;
  await playUntil([bystander], () => {
    room.sendBytes(
      CHANNEL,
      message(UP.inputs, random() * 2 ** 32, 1, ...Array.from({ length: 5 }, () => random() * 2 ** 32)),
    );
    return players[1].name === 'Noise' && view.phase === 'playing' && ++framesInPlay > 40;
  });
  for (const { position } of players) expect(Math.hypot(position.x, position.y, position.z)).toBeLessThan(40);
  await room.leave();
});

test('a level that is too large, or is not one, closes its room with the cause', async () => {
  for (const [bytes, reason] of [
    [message(UP.level, 50_000_000, 0), /may have 10000000 bytes/],
    [message(UP.level, 2, 9, 9), /could not be read/],
  ] as const) {
    const room = await clientAt('192.0.2.2').create(ROOM_TYPE, request);
    const { closed } = follow(room);
    room.sendBytes(CHANNEL, bytes);
    expect(await closed).toMatch(reason);
    await expect.poll(() => health(server.url), { timeout: 20_000 }).toMatchObject({ rooms: 1 });
  }
});

test('rooms are limited for an address and for the server, and a page of another version is told to reload', async () => {
  const create = (address: string, change = {}) => clientAt(address).create(ROOM_TYPE, { ...request, ...change });
  const rooms = [await create('192.0.2.3'), await create('192.0.2.3')];
  await expect(create('192.0.2.3', { address: 'another' })).rejects.toThrow(/Your address has 2 rooms/);
  await expect(create('192.0.2.4')).rejects.toThrow(/all 3 of its rooms/);
  await expect(create('192.0.2.4', { protocol: 0 })).rejects.toThrow(/Reload the page/);
  await Promise.all(rooms.map((room) => room.leave()));
});

test('matchmaking requests are limited in size and rate, by address', async () => {
  const post = (address: string, body: string, route = 'joinById/none') =>
    fetch(`${server.url}/matchmake/${route}`, { method: 'POST', body, headers: { 'x-forwarded-for': address } });
  expect((await post('192.0.2.5', ' '.repeat(2000))).status).toBe(413);
  expect((await post('192.0.2.5', '{}', 'joinOrCreate/paintball')).status).toBe(404);
  for (const body of ['{', 'null', '7'])
    expect(await (await post('192.0.2.5', body, 'create/paintball')).json()).toHaveProperty('error');
  const answers = await Promise.all(Array.from({ length: 200 }, () => post('192.0.2.6', '{}')));
  expect(answers.map(({ status }) => status)).toContain(429);
  expect((await post('192.0.2.7', '{}')).status).toBe(200);
  await expectBystanderUnharmed();
});

test('the page is served compressed, and nothing outside its folder is', async () => {
  const page = await fetch(`${server.url}/?room=matchmake`);
  expect(page.headers.get('content-encoding')).toBe('gzip');
  expect(await page.text()).toContain('<p>Paintball</p>');
  for (const path of ['..%2fbeside.txt', '%E0%A4%A', 'a%00b', 'missing.js'])
    expect((await fetch(`${server.url}/${path}`)).status, path).toBe(404);
  expect(await isServerUp(server.url)).toBe(true);
  expect(await isServerUp('data:text/html,static')).toBe(false);
});
