// VitePress's own preview listens on every interface, and Vite's keeps to loopback.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview, type Connect } from 'vite';
import { REPOSITORY } from '@engine/test-kit/paths';

const root = join(REPOSITORY, 'docs');

const sendNotFound: Connect.SimpleHandleFunction = (_, response) => {
  response
    .writeHead(404, { 'content-type': 'text/html; charset=utf-8' })
    .end(readFileSync(join(root, 'dist/404.html')));
};

const server = await preview({
  configFile: false,
  root,
  appType: 'mpa',
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4175), strictPort: !!process.env.PORT },
});
// Vite ends its handlers with one that gives an empty 404, so the site's own page takes that one's place.
server.middlewares.stack.splice(-1, 1, { route: '', handle: sendNotFound });
console.log(`The docs are at ${server.resolvedUrls?.local[0]}`);
