import { maxSatisfying, minSatisfying } from 'semver';
import type { Package } from '@engine/test-kit/packages';
import { createProject, run } from './commands';

/** Packages that can be tried in one project, since they ask for the same versions of their peers. */
export interface PeerTrial {
  versions: Record<string, string>;
  packages: Package[];
}

/** Each package twice: with the lowest published version of every peer that it allows, and with the newest. */
export async function planPeerTrials(packages: Package[]): Promise<PeerTrial[]> {
  const project = createProject();
  const peersOf = ({ manifest }: Package): [string, string][] =>
    Object.entries(manifest.peerDependencies ?? {}).filter(([name]) => !name.startsWith('@engine/'));
  const published = new Map<string, string[]>();
  for (const name of new Set(packages.flatMap(peersOf).map(([name]) => name))) {
    published.set(name, JSON.parse(await run(project, 'npm', 'view', name, 'versions', '--json')).flat());
  }

  const trials: PeerTrial[] = [];
  for (const choose of [maxSatisfying, minSatisfying]) {
    for (const each of packages.filter((one) => peersOf(one).length > 0)) {
      const wanted = peersOf(each).map(([name, range]): [string, string] => {
        const version = choose(published.get(name) ?? [], range);
        if (!version) throw new Error(`No published version of ${name} is within ${range}.`);
        return [name, version];
      });
      let trial = trials.find(({ versions }) =>
        wanted.every(([name, version]) => (versions[name] ?? version) === version),
      );
      if (!trial) trials.push((trial = { versions: {}, packages: [] }));
      Object.assign(trial.versions, Object.fromEntries(wanted));
      if (!trial.packages.includes(each)) trial.packages.push(each);
    }
  }
  return trials;
}
