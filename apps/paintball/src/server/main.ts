import { existsSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { fileURLToPath } from 'node:url';
import { EngineError } from '@engine/math';
import { startServer } from './server';
import { readSettings } from './settings';

/** After the drain, closing should take no time. If it does, as when Redis is gone, the process ends anyway. */
const CLOSING_SECONDS = 5;

async function serve(): Promise<void> {
  const settings = readSettings(process.argv.slice(2), process.env);
  const staticDir = fileURLToPath(new URL('../../dist', import.meta.url));
  if (!existsSync(`${staticDir}/index.html`))
    console.warn('The page is not built, so only rooms are served. `npm start` builds it.');
  const server = await startServer({ ...settings, staticDir });

  // Colyseus does not await all its writes to Redis. Running matches need none of them, and should outlive an outage.
  process.on('unhandledRejection', (error) => console.error(error));
  const stop = (drainSeconds: number): void => {
    console.log(drainSeconds > 0 ? `Stopping, once running matches end or ${drainSeconds} s pass.` : 'Stopping.');
    setTimeout(() => process.exit(1), (drainSeconds + CLOSING_SECONDS) * 1000);
    void server.stop(drainSeconds).then(() => process.exit(0));
  };
  process.on('SIGINT', () => stop(0));
  process.on('SIGTERM', () => stop(settings.drainSeconds));

  console.log(`Paintball is at ${server.url}`);
  if (settings.host === '127.0.0.1')
    console.log('Only this machine can reach it. To let others in: npm start -- --host');
  if (settings.host !== '0.0.0.0') return;
  for (const { family, internal, address } of Object.values(networkInterfaces()).flatMap((list) => list ?? [])) {
    if (family === 'IPv4' && !internal)
      console.log(`Others on the network can use ${server.url.replace('localhost', address)}`);
  }
}

serve().catch((error: unknown) => {
  console.error(error instanceof EngineError ? error.message : error);
  process.exit(1);
});
