import { once } from 'node:events';
import { connect, createServer, type AddressInfo, type Socket } from 'node:net';
import { createRandom } from '@engine/math';

export interface LagOptions {
  /** The URL of a server on loopback. */
  target: string;
  /** Seconds added to a round trip, on average. */
  latency?: number;
  /** The most by which one direction's delay strays, in seconds. */
  jitter?: number;
}

/** A TCP proxy on loopback that delays both directions and, as TCP does, keeps the order. Pages and sockets alike pass. */
export async function startLagProxy({ target, latency = 0.15, jitter = 0.03 }: LagOptions) {
  const random = createRandom(1);
  const pairs = new Set<{ ends: Socket[]; silent: boolean }>();

  let mode: 'up' | 'down' | 'hung' = 'up';

  const server = createServer({ noDelay: true, allowHalfOpen: true }, (near) => {
    if (mode === 'down') return void near.destroy();
    const far = connect({ host: '127.0.0.1', port: Number(new URL(target).port), noDelay: true, allowHalfOpen: true });
    const pair = { ends: [near, far], silent: mode === 'hung' };
    pairs.add(pair);
    for (const [from, to] of [
      [near, far],
      [far, near],
    ]) {
      let line = Promise.resolve();
      const later = (pass: () => void) => {
        const due = new Promise((resolve) => setTimeout(resolve, 1000 * (latency / 2 + (2 * random() - 1) * jitter)));
        line = line.then(() => due).then(() => (pair.silent ? undefined : pass()));
      };
      from.on('data', (chunk) => later(() => to.write(chunk)));
      from.on('end', () => later(() => to.end()));
      from.on('error', () => later(() => to.destroy()));
      from.on('close', () => to.destroyed && pairs.delete(pair));
    }
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');

  /** Breaks every open connection. New ones work. */
  const cut = () => pairs.forEach(({ ends }) => ends.forEach((end) => end.destroy()));
  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    cut,
    /** Lets nothing more through the open connections, and tells neither end. New ones work. */
    silence: () => pairs.forEach((pair) => (pair.silent = true)),
    /** Breaks every open connection. New ones then work, are refused, or are taken and never answered. */
    become(next: typeof mode) {
      mode = next;
      cut();
    },
    async stop() {
      cut();
      await once(server.close(), 'close');
    },
  };
}
