import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Readable } from 'node:stream';
import { canRunWith, findProgram } from './paths';

/** Firefox and WebKit give a page WebGL only where there is a screen, so they get a virtual one. */
export function hasVirtualDisplay(): boolean {
  return canRunWith('Xvfb', findProgram('Xvfb'), 'Install it (on Debian: apt-get install xvfb libgl1-mesa-dri).');
}

/** Starts an X server of our own, which listens on no network. `name` is the value for DISPLAY. */
export async function startDisplay(): Promise<{ name: string; stop(): void }> {
  const server = spawn('Xvfb', ['-displayfd', '3', '-nolisten', 'tcp', '-screen', '0', '1280x800x24'], {
    stdio: ['ignore', 'ignore', 'ignore', 'pipe'],
  });
  const [number] = await Promise.race([once(server.stdio[3] as Readable, 'data'), once(server, 'exit').then(() => [])]);
  if (!number) throw new Error('Xvfb did not start.');
  return { name: `:${String(number).trim()}`, stop: () => void server.kill() };
}
