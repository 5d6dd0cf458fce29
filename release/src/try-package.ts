import { readFileSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { buildSync, transformSync } from 'esbuild';
import { runExamplesInPage, needsPage } from '@engine/test-kit/examples';
import { listPackages, type Package } from '@engine/test-kit/packages';
import { run } from './commands';

/** Runs one of a package's examples in a project where it is installed: in Node if it can, and bundled in Chromium. */
export async function tryExample(project: string, { name, folder }: Package, example: string): Promise<void> {
  const source = readFileSync(join(folder, 'examples', `${example}.ts`), 'utf8');
  const file = join(project, `${name}-${example}.js`);
  writeFileSync(file, transformSync(source, { loader: 'ts' }).code);
  if (!needsPage(source) && !(await run(project, process.execPath, file)).trim())
    throw new Error(`${file} printed nothing.`);
  const [{ errors }] = await runExamplesInPage([file], project);
  if (errors.length > 0) throw new Error(`${file} failed in Chromium:\n${errors.join('\n')}`);
}

/** Imports each entry in Node, and requires those that offer it. Both ways must give the same names. */
export async function tryEntries(project: string, entries: Package['entries']): Promise<void> {
  const script = `
    for (const { specifier, hasCommonJs } of ${JSON.stringify(entries)}) {
      import(specifier).then((module) => {
        assert(Object.keys(module).length > 0, specifier + ' exports nothing');
        if (hasCommonJs) assert.deepEqual(Object.keys(require(specifier)).sort(), Object.keys(module).sort());
      });
    }`;
  await run(project, process.execPath, '--input-type=commonjs', '--eval', script);
}

/** Runs a script in a project, on the packages and peers that are installed there. What it takes from the test kit goes along. */
export async function tryScript(project: string, script: string): Promise<void> {
  const outfile = join(project, `trial-${basename(script, '.ts')}.js`);
  const external = [
    ...listPackages().map(({ manifest }) => manifest.name),
    '@babylonjs/*',
    '@gltf-transform/*',
    'three',
  ];
  buildSync({ entryPoints: [script], outfile, bundle: true, platform: 'node', format: 'esm', external });
  await run(project, process.execPath, outfile);
}
