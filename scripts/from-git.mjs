#!/usr/bin/env node
// What `npx <git URL>` runs. It builds in a temporary copy, since the build tools skip anything under node_modules.
import { spawn } from 'node:child_process';
import { copyFileSync, cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, join } from 'node:path';
import { fileURLToPath } from 'node:url';

const source = fileURLToPath(new URL('..', import.meta.url));
const manifestOf = (name) => JSON.parse(readFileSync(join(source, 'packages', name, 'package.json'), 'utf8'));
const published = readdirSync(join(source, 'packages')).filter((name) => !manifestOf(name).private);
const shortName = (name) => name.replace('@engine/', '');

function fail(message) {
  console.error(message);
  process.exit(1);
}

function run(command, args, options) {
  const child = spawn(command, args, { stdio: 'inherit', ...options });
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => child.kill(signal));
  return new Promise((resolve) => child.on('exit', (code) => (code === 0 ? resolve() : process.exit(code ?? 1))));
}

/** Runs a root script in a fresh copy, and gives the copy's path. */
async function runInCopy(...args) {
  const copy = mkdtempSync(join(tmpdir(), 'engine-'));
  process.on('exit', () => rmSync(copy, { recursive: true, force: true }));
  cpSync(source, copy, { recursive: true, filter: (path) => basename(path) !== 'node_modules' });
  copyFileSync(join(source, 'scripts/packed-lockfile.yaml'), join(copy, 'pnpm-lock.yaml'));
  await run(process.execPath, [join(copy, 'scripts/bootstrap.mjs'), ...args]);
  return copy;
}

async function add(names) {
  const unknown = names.find((name) => !published.includes(name));
  if (unknown) fail(`There is no package "${unknown}". Choose from: ${published.join(', ')}.`);
  if (!existsSync('package.json'))
    fail('There is no package.json here. Run this in your project, or `npm init -y` first.');
  const wanted = new Set(names.length > 0 ? names : published);
  for (const name of wanted) {
    for (const used of Object.keys(manifestOf(name).dependencies ?? {}))
      if (used.startsWith('@engine/')) wanted.add(shortName(used));
  }
  const copy = await runInCopy('pack:tarballs');
  mkdirSync('vendor', { recursive: true });
  const files = [...wanted].map((name) => `engine-${name}.tgz`);
  for (const file of files) copyFileSync(join(copy, 'tarballs', file), join('vendor', file));
  await run('npm', ['install', ...files.map((file) => `./vendor/${file}`)], { shell: process.platform === 'win32' });
}

const [command, ...rest] = process.argv.slice(2);
if (command === 'play') await runInCopy('serve:paintball', ...rest);
else if (command === 'add') await add(rest.map(shortName));
else
  fail(
    `Give a command:\n  play               serves the game\n  add [package...]   installs into this project: ${published.join(', ')}`,
  );
