import { resolve } from 'node:path';
import { build, type Plugin } from 'esbuild';

/**
 * Turns `import source from 'inline-worker:./entry.ts'` into the bundled text of that entry. A worker that travels as
 * text starts in Node, under any bundler and from a CDN alike, which a worker in a file of its own does not.
 */
export const inlineWorker: Plugin = {
  name: 'inline-worker',
  setup(host) {
    host.onResolve({ filter: /^inline-worker:/ }, ({ path, resolveDir }) => {
      const entry = path.slice('inline-worker:'.length);
      return { path: entry, namespace: 'inline-worker', pluginData: resolve(resolveDir, entry) };
    });
    host.onLoad({ filter: /./, namespace: 'inline-worker' }, async ({ pluginData: entry }) => {
      const { outputFiles } = await build({
        entryPoints: [entry],
        bundle: true,
        minify: true,
        format: 'iife',
        target: 'es2022',
        write: false,
      });
      return { contents: outputFiles[0].text, loader: 'text' };
    });
  },
};
