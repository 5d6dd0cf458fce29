// Follows the instructions for installing from a git URL, with this checkout's last commit as the URL.
import { pathToFileURL } from 'node:url';
import { launchChromium, newPage } from '@engine/test-kit/browser';
import { listPackages } from '@engine/test-kit/packages';
import { REPOSITORY } from '@engine/test-kit/paths';
import { createProject, run, scratchFolder, startServer } from './commands';
import { tryEntries } from './try-package';

const project = createProject();
const npx = [
  '--yes',
  '--allow-git=root',
  `--cache=${scratchFolder()}`,
  `git+${pathToFileURL(REPOSITORY).href.replace(/\/$/, '')}`,
];
await run(project, 'npx', ...npx, 'add');
await tryEntries(
  project,
  listPackages().flatMap(({ entries }) => entries.filter(({ stem }) => stem !== 'three')),
);
console.log('The packages install from a git URL, and import');

const game = await startServer(project, 'npx', ...npx, 'play');
const browser = await launchChromium();
try {
  const { page, errors } = await newPage(browser, { viewport: { width: 640, height: 400 } });
  await page.goto(game.url);
  await page.getByRole('button', { name: /^play/i }).first().click();
  if (errors.length > 0) throw new Error(`The game has errors:\n${errors.join('\n')}`);
} finally {
  await browser.close();
  game.stop();
}
console.log('One command serves the game from a git URL');
