import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import type { Table } from '@engine/test-kit/bench';
import { Client, type Room } from 'colyseus.js';
import { Reader, Writer } from '../src/net/wire/bytes';
import { CHANNEL, DOWN, PROTOCOL, ROOM_TYPE, UP, writeInput } from '../src/net/wire/messages';
import { readReceipt } from '../src/net/wire/snapshot';
import { TICK_RATE, createInput } from '../src/sim';
import { cleanInput } from '../src/sim/match/input';
import { wander } from '../test/net/player';
import { endLaunched, health, launchServer } from '../test/server/processes';

const ROOMS = 20;
const SECONDS = 10;
/** What Colyseus, the WebSocket frame, TCP and IPv4 add to a message. */
const OVERHEAD_BYTES = 2 + 4 + 32 + 20;

/** A real connection that plays blind, so that 160 of them leave the server a core to itself. */
async function enter(connecting: Promise<Room>) {
  const room = await connecting;
  const player = { room, tick: 0, bytes: 0, sent: 0, heardAt: 0, gaps: [] as number[] };
  await new Promise<void>((seated) => {
    room.onMessage(CHANNEL, (message: Uint8Array) => {
      const reader = new Reader(message);
      if (reader.int() === DOWN.welcome) return room.sendBytes(CHANNEL, new Writer().int(UP.ready).finish());
      readReceipt(reader);
      player.tick = reader.int();
      player.bytes += message.length + OVERHEAD_BYTES;
      player.gaps.push(performance.now() - player.heardAt);
      player.heardAt = performance.now();
      seated();
    });
  });
  return player;
}

/** Fills twenty rooms of one server process, first with bots and then with connections. */
export async function measureServer(): Promise<Table> {
  const { url, child } = await launchServer({ TRUST_PROXY: '1' }, ['--import', './bench/cpu-probe.ts']);
  child.stderr.pipe(process.stderr);
  const cpuSeconds = async () => (child.stdin.write('\n'), Number(String(await once(child.stdout, 'data'))));
  const clients = Array.from(
    { length: ROOMS },
    (_, i) => new Client(url, { headers: { 'x-forwarded-for': `192.0.2.${i}` } }),
  );
  const request = { protocol: PROTOCOL, mode: 'turf', skill: 'hard', teamSize: 4, seconds: 600, night: false };
  const players = await Promise.all(
    clients.map((client, mazeSeed) => enter(client.create(ROOM_TYPE, { ...request, mazeSeed }))),
  );

  const [writer, input, start] = [new Writer(), createInput(), performance.now()];
  const sender = setInterval(() => {
    const due = Math.floor(((performance.now() - start) * TICK_RATE) / 1000);
    players.forEach((player, i) => {
      const count = Math.min(due - player.sent, 30);
      writer
        .reset()
        .int(UP.inputs)
        .int(player.tick - 5)
        .int(count);
      for (let tick = due - count; tick < due; tick++) writeInput(writer, cleanInput(wander(input, tick, i), input));
      player.sent = due;
      player.room.sendBytes(CHANNEL, writer.finish());
    });
  }, 2000 / TICK_RATE);

  async function measure(label: string) {
    await sleep(4000);
    const [before, cpuBefore, began] = [await health(url), await cpuSeconds(), performance.now()];
    const ticks = players.map((player) => Object.assign(player, { bytes: 0, gaps: [] }).tick);
    await sleep(SECONDS * 1000);
    const seconds = (performance.now() - began) / 1000;
    const slowest = Math.min(...players.map(({ tick }, i) => (tick - ticks[i]) / seconds));
    const heaviest = Math.max(...players.map(({ bytes }) => bytes / seconds / 1000));
    const gaps = Float64Array.from(players.flatMap((player) => player.gaps)).sort();
    const cpu = (100 * ((await cpuSeconds()) - cpuBefore)) / seconds;
    return [
      label,
      slowest,
      (await health(url)).skippedTicks - before.skippedTicks,
      gaps[Math.floor(gaps.length * 0.99)],
      cpu,
      heaviest,
    ];
  }

  try {
    const rows = [await measure('1 person and 7 hard bots')];
    const roomIds = players.map(({ room }) => room.roomId);
    for (let seat = 1; seat < 8; seat++) {
      players.push(
        ...(await Promise.all(clients.map((client, i) => enter(client.joinById(roomIds[i], { protocol: PROTOCOL }))))),
      );
    }
    rows.push(await measure('8 people'));
    return {
      title: 'Twenty full rooms in one server process',
      method: `Turf in twenty different mazes, for ${SECONDS} s after a warm-up. A second process holds the WebSocket connections on loopback; each runs, sprays the marker without pause and throws flares. The tick rate is that of the slowest room, as its clients saw it; the goal is ${TICK_RATE}. Snapshots are due every 33 ms. CPU counts all the server's threads. Traffic is the most sent to any client, with ${OVERHEAD_BYTES} bytes of headers for each message.`,
      columns: [
        'each room',
        'ticks a second',
        'ticks skipped',
        'snapshot gap, 99th percentile, ms',
        '% of one core',
        'kB/s to a client',
      ],
      rows,
    };
  } finally {
    clearInterval(sender);
    endLaunched();
  }
}
