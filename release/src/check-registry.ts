// Publishes to a registry on loopback, then uses each package alone, from an empty project, as a stranger would.
import { existsSync, readdirSync, writeFileSync } from 'node:fs';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { minVersion } from 'semver';
import { runServer } from 'verdaccio';
import { listPackages, type Package } from '@engine/test-kit/packages';
import { createProject, run, scratchFolder } from './commands';
import { pack } from './pack';
import { tryEntries, tryExample } from './try-package';

const BABYLON = '@babylonjs/core';

async function startRegistry(): Promise<string> {
  const folder = scratchFolder();
  const config = join(folder, 'config.yaml');
  // No uplinks: it serves our packages alone, and the others come from the usual registry.
  const packages = { '@engine/*': { access: '$all', publish: '$all' } };
  writeFileSync(
    config,
    JSON.stringify({ storage: './storage', packages, web: { enable: false }, log: { type: 'stdout', level: 'error' } }),
  );
  const server: Server = await runServer(config);
  await new Promise<void>((resolve) => server.listen(0, '127.0.0.1', resolve));
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
}

const install = (project: string, ...names: string[]): Promise<string> =>
  run(project, 'npm', 'install', '--prefer-offline', ...names);

async function tryCore(registry: string, core: Package): Promise<void> {
  const project = createProject(registry);
  await install(project, core.manifest.name);
  if (existsSync(join(project, 'node_modules/@babylonjs'))) throw new Error(`${core.manifest.name} pulled in Babylon.`);
  await tryEntries(
    project,
    core.entries.filter(({ stem }) => stem !== 'babylon'),
  );
  await tryExample(project, core, 'first');
  for (const command of Object.keys(core.manifest.bin ?? {}))
    await run(project, join(project, 'node_modules/.bin', command), '--help');
  console.log(`${core.manifest.name} works alone`);
}

/** Babylon is large, so the adapters with the same oldest version share a project, and take turns in it. */
async function tryAdapters(registry: string, version: string, adapters: Package[]): Promise<void> {
  const project = createProject(registry);
  await install(project, `${BABYLON}@${version}`);
  for (const adapter of adapters) {
    await install(project, '--no-save', adapter.manifest.name); // This also removes the one before.
    await tryEntries(project, adapter.entries);
    await tryExample(
      project,
      adapter,
      readdirSync(join(adapter.folder, 'examples')).includes('babylon.ts') ? 'babylon' : 'first',
    );
    console.log(`${adapter.manifest.name} works on Babylon ${version}`);
  }
}

const packages = listPackages();
const url = await startRegistry();
const publisher = createProject(url);
// npm wants a token even where the registry asks for none.
for (const each of packages)
  await run(
    publisher,
    'npm',
    'publish',
    await pack(each, publisher),
    '--registry',
    url,
    `--${url.slice(5)}:_authToken=none`,
  );

const oldestBabylon = ({ manifest }: Package): string | undefined => {
  const range = manifest.peerDependencies?.[BABYLON];
  return range && minVersion(range)?.version;
};
const isCore = (each: Package): boolean =>
  !oldestBabylon(each) || !!each.manifest.peerDependenciesMeta?.[BABYLON]?.optional;
await Promise.all([
  (async () => {
    for (const core of packages.filter(isCore)) await tryCore(url, core);
  })(),
  (async () => {
    for (const version of new Set(packages.map(oldestBabylon))) {
      if (version)
        await tryAdapters(
          url,
          version,
          packages.filter((each) => oldestBabylon(each) === version),
        );
    }
  })(),
]);
process.exit(); // Verdaccio has no call that stops it.
