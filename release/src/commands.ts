import { execFile, spawn } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';

/** The environment of a user's shell: without what pnpm and npx set for this checkout, but with the user's registry. */
const env: NodeJS.ProcessEnv = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^(npm_(?!config_(registry|cafile|userconfig)$)|pnpm_|PNPM_|NODE_PATH$|INIT_CWD$)/.test(name),
  ),
);

/** On Windows, npm and pnpm are .cmd files. */
const shell = process.platform === 'win32';

/** Runs a program and gives what it printed. A failure's error holds all its output. */
export async function run(cwd: string, command: string, ...args: string[]): Promise<string> {
  try {
    return (await promisify(execFile)(command, args, { cwd, env, maxBuffer: 2 ** 26, timeout: 600_000, shell })).stdout;
  } catch (error) {
    const { message, stdout } = error as Error & { stdout: string };
    throw new Error(`${message}\n${stdout}`);
  }
}

/** Starts a server, and waits until it prints its loopback address. `stop` ends it and all that it started. */
export function startServer(cwd: string, command: string, ...args: string[]): Promise<{ url: string; stop(): void }> {
  const child = spawn(command, args, {
    cwd,
    env: { ...env, PORT: '0' },
    detached: true,
    stdio: ['ignore', 'pipe', 'inherit'],
  });
  const stop = (): void => {
    if (child.pid && child.exitCode === null && child.signalCode === null) process.kill(-child.pid);
  };
  process.on('exit', stop);
  let output = '';
  return new Promise((resolve, reject) => {
    child.on('exit', () => reject(new Error(`${command} ended before it printed an address:\n${output}`)));
    child.stdout.on('data', (chunk) => {
      const url = /http:\/\/(127\.0\.0\.1|localhost):\d+/.exec((output += chunk))?.[0];
      if (url) resolve({ url, stop });
    });
  });
}

const scratch = mkdtempSync(join(tmpdir(), 'engine-release-'));
process.on('exit', () => rmSync(scratch, { recursive: true, force: true }));

/** A new folder outside the checkout, removed at exit. */
export const scratchFolder = (): string => mkdtempSync(join(scratch, 'work-'));

/**
 * An empty project in which `@engine` can be looked up only at `registry`. By default that is a loopback port where
 * nothing listens, so a look-up fails the check, and none ever reaches the public registry.
 */
export function createProject(registry = 'http://127.0.0.1:1/'): string {
  const folder = join(scratchFolder(), 'project');
  mkdirSync(folder);
  writeFileSync(join(folder, 'package.json'), '{ "private": true, "type": "module" }');
  writeFileSync(join(folder, '.npmrc'), `@engine:registry=${registry}\naudit=false\nfund=false\nfetch-retries=1\n`);
  return folder;
}
