import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { bundleExamples } from '@engine/test-kit/examples';
import { REPOSITORY } from '@engine/test-kit/paths';

const page = (name: string): string => `<!doctype html>
<html lang="en"><meta charset="utf-8"><title>${name}</title><link rel="icon" href="data:,">
<style>
  body { margin: 0; overflow: hidden; background: #14181f; }
  canvas { display: block; width: 100vw; height: 100vh; outline: 0; touch-action: none; }
  p { position: fixed; inset: auto 0 0; margin: 0; padding: 6px 12px; font: 13px system-ui; color: #fff; background: #0009; pointer-events: none; }
</style>
<canvas></canvas><p></p>
<script type="module" src="./${name}.js"></script>
`;

/** Bundles each module of docs/live, as a user's bundler would, with a page to show it in. */
export async function buildLiveExamples(outDir: string): Promise<void> {
  const root = join(REPOSITORY, 'docs/live');
  const names = readdirSync(root).flatMap((file) => (file.endsWith('.ts') ? [file.slice(0, -3)] : []));
  const input = names.map((name) => join(root, `${name}.ts`));
  await bundleExamples(input, root, outDir);
  for (const name of names) writeFileSync(join(outDir, `${name}.html`), page(name));
}
