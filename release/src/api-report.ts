// Compares each entry's public API with its report in release/api. With --write, it rewrites the reports.
import { join } from 'node:path';
import { CompilerState, Extractor, ExtractorConfig, ExtractorLogLevel } from '@microsoft/api-extractor';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';
import { scratchFolder } from './commands';

const silent = { default: { logLevel: ExtractorLogLevel.None } };
const fresh = scratchFolder();
const configs = listPackages().flatMap(({ name, folder, entries }) =>
  entries.map(({ stem }) =>
    ExtractorConfig.prepare({
      configObjectFullPath: undefined,
      packageJsonFullPath: join(folder, 'package.json'),
      configObject: {
        projectFolder: folder,
        mainEntryPointFilePath: join(folder, 'dist', `${stem}.d.ts`),
        newlineKind: 'lf',
        compiler: {
          overrideTsconfig: {
            files: [join(folder, 'dist', `${stem}.d.ts`)],
            compilerOptions: { target: 'es2022', module: 'nodenext', skipLibCheck: true },
          },
        },
        apiReport: {
          enabled: true,
          includeForgottenExports: true,
          reportFileName: stem === 'index' ? name : `${name}-${stem}`,
          reportFolder: join(REPOSITORY, 'release/api'),
          reportTempFolder: fresh,
        },
        // TypeDoc judges the comments.
        messages: { extractorMessageReporting: silent, tsdocMessageReporting: silent },
      },
    }),
  ),
);

// One program for all, so that Babylon's types are read once.
const compilerState = CompilerState.create(configs[0], {
  additionalEntryPoints: configs.map((config) => config.mainEntryPointFilePath),
});
const localBuild = process.argv.includes('--write');
const changed = configs.filter((config) => {
  const result = Extractor.invoke(config, {
    compilerState,
    localBuild,
    printApiReportDiff: !localBuild,
    messageCallback: (message) => void (message.handled = message.logLevel === ExtractorLogLevel.Info),
  });
  return !result.succeeded;
});
if (changed.length > 0) {
  throw new Error(
    'The public API differs from its report. If what the manual shows still works, or a changeset has the upgrade step, run `pnpm api`.',
  );
}
console.log(`${configs.length} entries match their API reports`);
