import { readFileSync } from 'node:fs';
import { defineConfig } from 'vitepress';

const links = (pages: Record<string, string>) => Object.entries(pages).map(([link, text]) => ({ text, link }));
const api = JSON.parse(readFileSync(new URL('../api/typedoc-sidebar.json', import.meta.url), 'utf8'));

export default defineConfig({
  title: '@engine',
  description: 'Game-engine packages for the web: collision, culling, shadows, 3D sound, sand and model loading.',
  base: process.env.SITE_BASE ?? '/',
  outDir: 'dist',
  srcExclude: ['generated/**', 'dist/**'],
  head: [['link', { rel: 'icon', href: 'data:,' }]],
  // The sidebar of the API would otherwise be repeated in every page.
  metaChunk: true,
  ignoreDeadLinks: [/^https?:\/\/(localhost|127\.0\.0\.1)/],
  vite: { publicDir: 'generated/public', build: { chunkSizeWarningLimit: 2000 } },
  themeConfig: {
    search: { provider: 'local' },
    outline: [2, 3],
    nav: links({ '/install': 'Guides', '/api/': 'API', '/benchmarks': 'Benchmarks', '/play': 'Play' }),
    sidebar: {
      '/api/': [{ text: 'API', link: '/api/', items: api }],
      '/': [
        {
          text: 'Start',
          items: links({
            '/install': 'Install',
            '/tutorial': 'Tutorial: a first game',
            '/tutorial-night': 'Tutorial: a glTF scene',
            '/three': 'With three.js',
          }),
        },
        {
          text: 'Packages',
          items: links({
            '/guide/bsp': 'bsp',
            '/guide/visibility': 'visibility',
            '/guide/render-babylon': 'render-babylon: shell',
            '/guide/shadows': 'render-babylon: shadows',
            '/guide/audio': 'audio',
            '/guide/ase-loader': 'ase-loader',
            '/guide/sand-heightspan': 'sand-heightspan',
            '/guide/math': 'math',
          }),
        },
        {
          text: 'Apps',
          items: links({ '/paintball': 'Paintball', '/hosting': 'Hosting paintball', '/sandbox': 'Sandbox' }),
        },
        {
          text: 'Project',
          items: links({ '/errors': 'Errors', '/benchmarks': 'Benchmarks', '/contributing': 'Contributing' }),
        },
      ],
    },
  },
});
