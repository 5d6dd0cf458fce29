// Takes the home page's pictures from the live examples: those that are named, or all. Build the packages first.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launchChromium, newPage, serveFolder } from '@engine/test-kit/browser';
import { REPOSITORY } from '@engine/test-kit/paths';
import { buildLiveExamples } from './live-examples';

/** How many frames each example runs for, so that there is something to see. */
const FRAMES: Record<string, number> = {
  night: 6,
  bsp: 40,
  visibility: 10,
  shadows: 6,
  'render-babylon': 10,
  audio: 20,
  'ase-loader': 10,
  'sand-heightspan': 20,
  math: 20,
};

const folder = mkdtempSync(join(tmpdir(), 'engine-pictures-'));
await buildLiveExamples(folder);
const site = await serveFolder(folder);
const browser = await launchChromium();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(FRAMES)) {
  const { page, errors } = await newPage(browser, { viewport: { width: 600, height: 375 } });
  await page.goto(`${site.url}${name}.html`);
  await page.evaluate(`import('./${name}.js').then(() => document.querySelector('p').remove())`);
  for (let frame = 0; frame < FRAMES[name]; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
  await page.screenshot({ path: join(REPOSITORY, 'docs/images/home', `${name}.jpg`), quality: 85 });
  console.log(name, ...errors);
  await page.close();
}
await browser.close();
await site.close();
rmSync(folder, { recursive: true });
