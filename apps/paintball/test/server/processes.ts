import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { createServer, type AddressInfo } from 'node:net';
import { fileURLToPath } from 'node:url';
import '../net/patience';

const APP = fileURLToPath(new URL('../..', import.meta.url));
const running = new Set<ChildProcessWithoutNullStreams>();

/** Starts a program, and waits until it prints something. If it exits first, the error holds its output. */
export async function launch(program: string, args: string[], ready: RegExp, env = {}) {
  // Nothing is inherited that could point a server at somebody's real Redis.
  const child = spawn(program, args, { cwd: APP, env: { PATH: process.env.PATH, ...env } });
  running.add(child);
  const exited = once(child, 'close').then(([code]) => (running.delete(child), code as number | null));
  let output = '';
  const match = await new Promise<RegExpExecArray>((resolve, reject) => {
    const read = (chunk: Buffer) => {
      const found = ready.exec((output += chunk));
      if (found) resolve(found);
    };
    child.stdout.on('data', read);
    child.stderr.on('data', read);
    exited.then((code) => reject(new Error(`Exit ${code}: ${output}`)), reject);
  });
  return { child, exited, match };
}

/** Runs the server as `npm start` does, on a free port of loopback. */
export async function launchServer(env = {}, nodeFlags: string[] = []) {
  const launched = await launch(
    process.execPath,
    ['--import', 'tsx', ...nodeFlags, 'src/server/main.ts'],
    /is at (\S+)\n/,
    { PORT: '0', ...env },
  );
  return { ...launched, url: launched.match[1] };
}

/** Ends whatever `launch` started and is still running. */
export function endLaunched() {
  for (const child of running) child.kill('SIGKILL');
}

process.on('exit', endLaunched);

/** Holds a free port of loopback until `release` is called. */
export async function holdPort() {
  const holder = createServer((socket) => socket.destroy());
  await once(holder.listen(0, '127.0.0.1'), 'listening');
  return { port: (holder.address() as AddressInfo).port, release: () => once(holder.close(), 'close') };
}

export async function health(url: string) {
  const response = await fetch(`${url}/health`);
  return { code: response.status, ...(await response.json()) };
}
