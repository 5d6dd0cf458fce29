import { cpSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vitepress';
import { REPOSITORY } from '@engine/test-kit/paths';
import { writeApiPages } from './api';
import { buildLiveExamples } from './live-examples';

const assets = join(REPOSITORY, 'docs/generated/public');
rmSync(assets, { recursive: true, force: true });
await writeApiPages();
await buildLiveExamples(join(assets, 'live'));
cpSync(join(REPOSITORY, 'docs/live/assets'), join(assets, 'night'), { recursive: true });
for (const app of ['paintball', 'sandbox']) {
  cpSync(join(REPOSITORY, 'apps', app, 'dist'), join(assets, 'apps', app), { recursive: true });
}
await build(join(REPOSITORY, 'docs'));
