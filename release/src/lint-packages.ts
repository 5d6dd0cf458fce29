// Checks each tarball's manifest with publint, and its types with attw under every way of resolving them.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';
import { scratchFolder } from './commands';
import { pack } from './pack';

const PRIVATE_IMPORT = /['"]@engine\/(scene-reader|test-kit)/;

for (const each of listPackages()) {
  const bytes = new Uint8Array(readFileSync(await pack(each, scratchFolder())));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  const faults = messages.map((message) => formatMessage(message, pkg));

  if (pkg.repository?.directory !== `packages/${each.name}`) faults.push('Its manifest has no `repository`.');
  if (readFileSync(join(each.folder, 'LICENSE'), 'utf8') !== readFileSync(join(REPOSITORY, 'LICENSE'), 'utf8')) {
    faults.push("Its LICENSE is not the repository's.");
  }
  const dist = join(each.folder, 'dist');
  for (const file of readdirSync(dist).filter((name) => /\.c?[jt]s$/.test(name))) {
    if (PRIVATE_IMPORT.test(readFileSync(join(dist, file), 'utf8'))) faults.push(`${file} imports a private package.`);
  }

  const analysis = await checkPackage(createPackageFromTarballData(bytes));
  if (!analysis.types) faults.push('It has no types.');
  for (const problem of analysis.types ? analysis.problems : []) {
    // Babylon is ESM alone, and so are the entries that import it.
    const isEsmOnly =
      problem.kind === 'CJSResolvesToESM' &&
      each.entries.some((entry) => entry.subpath === problem.entrypoint && !entry.hasCommonJs);
    if (!isEsmOnly) faults.push(JSON.stringify(problem));
  }
  console.log(`${each.manifest.name}: ${faults.length === 0 ? 'publint and attw pass' : faults.join('\n  ')}`);
  if (faults.length > 0) process.exitCode = 1;
}
