import { join } from 'node:path';
import type { Package } from '@engine/test-kit/packages';
import { run } from './commands';

/** Packs a built package into `folder` as it would be published, and gives the tarball's path. */
export async function pack({ name, folder: source }: Package, folder: string): Promise<string> {
  const tarball = join(folder, `engine-${name}.tgz`);
  const pnpm = process.env.npm_execpath;
  if (!pnpm?.includes('pnpm')) throw new Error('Run this through its script in package.json, which provides pnpm.');
  const command = /\.[cm]?js$/.test(pnpm) ? [process.execPath, pnpm] : [pnpm];
  await run(source, command[0], ...command.slice(1), 'pack', '--out', tarball);
  return tarball;
}
