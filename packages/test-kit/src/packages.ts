import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { REPOSITORY } from './paths';

export interface Manifest {
  name: string;
  version: string;
  private?: boolean;
  bin?: Record<string, string>;
  exports: Record<string, string | { '@engine/source': string; require?: string }>;
  dependencies?: Record<string, string>;
  peerDependencies?: Record<string, string>;
  peerDependenciesMeta?: Record<string, { optional: boolean }>;
}

export interface Entry {
  /** What users import, such as `@engine/bsp/babylon`. */
  specifier: string;
  /** Its key in `exports`. */
  subpath: string;
  /** The name of its files in dist. */
  stem: string;
  source: string;
  hasCommonJs: boolean;
}

export interface Package {
  /** Without the scope. */
  name: string;
  folder: string;
  manifest: Manifest;
  entries: Entry[];
}

/** The packages that are published. */
export function listPackages(): Package[] {
  return readdirSync(join(REPOSITORY, 'packages')).flatMap((name) => {
    const folder = join(REPOSITORY, 'packages', name);
    const manifest: Manifest = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
    if (manifest.private) return [];
    const entries = Object.entries(manifest.exports).flatMap(([subpath, target]): Entry[] => {
      if (typeof target === 'string') return [];
      const source = join(folder, target['@engine/source']);
      return [
        {
          specifier: manifest.name + subpath.slice(1),
          subpath,
          stem: subpath.slice(2) || 'index',
          source,
          hasCommonJs: !!target.require,
        },
      ];
    });
    return [{ name, folder, manifest, entries }];
  });
}
