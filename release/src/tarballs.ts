import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { listPackages, type Manifest } from '@engine/test-kit/packages';
import { run, scratchFolder } from './commands';
import { pack } from './pack';

/**
 * Packs every package for installing from disk. Siblings become optional peers, which no client fetches: the names are
 * not ours on the public registry yet, so a forgotten tarball must fail at import and not be looked for there.
 */
export async function writeTarballs(folder: string): Promise<string[]> {
  mkdirSync(folder, { recursive: true });
  const tarballs: string[] = [];
  for (const each of listPackages()) {
    const scratch = scratchFolder();
    const file = basename(await pack(each, scratch));
    await run(scratch, 'tar', '-xzf', file);
    const path = join(scratch, 'package/package.json');
    const manifest: Manifest = JSON.parse(readFileSync(path, 'utf8'));
    const dependencies = Object.entries(manifest.dependencies ?? {});
    manifest.dependencies = Object.fromEntries(dependencies.filter(([name]) => !name.startsWith('@engine/')));
    for (const [name, range] of dependencies.filter(([name]) => name.startsWith('@engine/'))) {
      (manifest.peerDependencies ??= {})[name] = range;
      (manifest.peerDependenciesMeta ??= {})[name] = { optional: true };
    }
    writeFileSync(path, JSON.stringify(manifest, null, 2));
    await run(scratch, 'tar', '-czf', join(folder, file), 'package');
    tarballs.push(join(folder, file));
  }
  return tarballs;
}
