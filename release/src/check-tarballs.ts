// Follows the instructions for installing from tarballs.
import { listPackages } from '@engine/test-kit/packages';
import { createProject, run, scratchFolder } from './commands';
import { writeTarballs } from './tarballs';
import { tryEntries } from './try-package';

const tarballs = await writeTarballs(scratchFolder());
const project = createProject();
await run(project, 'npm', 'install', '--prefer-offline', ...tarballs);
await tryEntries(
  project,
  listPackages().flatMap(({ entries }) => entries.filter(({ stem }) => stem !== 'three')),
);
// With its siblings forgotten, a package must still install without a look-up.
await run(createProject(), 'npm', 'install', ...tarballs.filter((path) => path.endsWith('visibility.tgz')));
console.log('The tarballs install and import');
