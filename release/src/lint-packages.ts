// Checks each tarball's manifest with publint, and its types with attw under every way of resolving them.
import { readFileSync } from 'node:fs';
import { checkPackage, createPackageFromTarballData } from '@arethetypeswrong/core';
import { publint } from 'publint';
import { formatMessage } from 'publint/utils';
import { listPackages } from '@engine/test-kit/packages';
import { scratchFolder } from './commands';
import { pack } from './pack';

for (const each of listPackages()) {
  const bytes = new Uint8Array(readFileSync(await pack(each, scratchFolder())));
  const { messages, pkg } = await publint({ pack: { tarball: bytes.buffer }, level: 'warning' });
  const faults = messages.map((message) => formatMessage(message, pkg));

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
