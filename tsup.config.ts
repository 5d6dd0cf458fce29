import { readFileSync } from 'node:fs';
import { defineConfig, type Options } from 'tsup';
import { inlineWorker } from './scripts/inline-worker';

// Every package builds with this file. Its package.json says what to build: an entry for each of its exports,
// CommonJS too where the export offers `require`, and src/cli/main.ts where it has a `bin`.
interface Export {
  '@engine/source': string;
  require?: unknown;
}
const manifest: { exports: Record<string, Export | string>; bin?: unknown } = JSON.parse(
  readFileSync('package.json', 'utf8'),
);
const esm: Record<string, string> = manifest.bin ? { cli: 'src/cli/main.ts' } : {};
const cjs: Record<string, string> = {};
for (const [subpath, target] of Object.entries(manifest.exports)) {
  if (typeof target === 'string') continue;
  const name = subpath === '.' ? 'index' : subpath.slice(2);
  esm[name] = target['@engine/source'];
  if (target.require) cjs[name] = target['@engine/source'];
}

const shared: Options = {
  target: 'es2022',
  sourcemap: true,
  splitting: true,
  removeNodeProtocol: false,
  esbuildPlugins: [inlineWorker],
};
const builds: Options[] = [
  { ...shared, format: 'esm', entry: esm },
  { ...shared, format: 'cjs', entry: cjs },
];
// Types are bundled from what tsc has declared. From source, tsup would compile Babylon's types once for each entry.
if (process.argv.includes('--dts-only')) {
  for (const entry of [esm, cjs]) {
    for (const name in entry) entry[name] = entry[name].replace(/^(\.\/)?src\/(.*)\.ts$/, 'generated/types/$2.d.ts');
  }
  delete esm.cli;
}
export default defineConfig(builds.filter(({ entry = {} }) => Object.keys(entry).length > 0));
