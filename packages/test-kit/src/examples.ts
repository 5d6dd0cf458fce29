import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { build } from 'vite';
import { launchChromium, newPage, PAGE_BODY, serveFolder } from './browser';

/** Whether an example uses what only a page has. */
export const needsPage = (source: string): boolean => /\bdocument\.|@engine\/audio/.test(source);

/** Bundles modules with Vite's defaults, as a user would, each to its name with `.js`. */
export async function bundleExamples(
  input: string[] | Record<string, string>,
  root: string,
  outDir: string,
): Promise<void> {
  await build({
    configFile: false,
    root,
    base: './',
    logLevel: 'error',
    build: {
      outDir,
      emptyOutDir: false,
      reportCompressedSize: false,
      rolldownOptions: { input, output: { entryFileNames: '[name].js' } },
    },
  });
}

/** Runs each example in a tab of its own until it has had three frames. */
export async function runExamplesInPage(files: string[], root: string): Promise<{ file: string; errors: string[] }[]> {
  const outDir = mkdtempSync(join(tmpdir(), 'engine-examples-'));
  const input = Object.fromEntries(files.map((file, i) => [i, file]));
  await bundleExamples(input, root, outDir);
  writeFileSync(join(outDir, 'index.html'), PAGE_BODY);
  const site = await serveFolder(outDir);
  const browser = await launchChromium();
  try {
    const results = [];
    for (const [i, file] of files.entries()) {
      const { page, errors } = await newPage(browser, { viewport: { width: 200, height: 120 } });
      await page.goto(site.url);
      await page.evaluate(`import('./${i}.js').then(() => {})`).catch((error) => errors.push(String(error)));
      await page.waitForLoadState('networkidle');
      for (let frame = 0; frame < 3; frame++) await page.evaluate('new Promise(requestAnimationFrame)');
      await page.close();
      results.push({ file, errors });
    }
    return results;
  } finally {
    await browser.close();
    await site.close();
    rmSync(outDir, { recursive: true });
  }
}
