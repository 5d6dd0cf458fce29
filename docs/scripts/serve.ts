// VitePress's own preview listens on every interface, and Vite's keeps to loopback.
import { join } from 'node:path';
import { preview } from 'vite';
import { REPOSITORY } from '@engine/test-kit/paths';

const server = await preview({
  configFile: false,
  root: join(REPOSITORY, 'docs'),
  appType: 'mpa',
  preview: { host: '127.0.0.1', port: Number(process.env.PORT ?? 4175), strictPort: !!process.env.PORT },
});
console.log(`The docs are at ${server.resolvedUrls?.local[0]}`);
