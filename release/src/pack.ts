import { join } from 'node:path';
import type { Package } from '@engine/test-kit/packages';
import { run } from './commands';

/** Packs a built package into `folder` as it would be published, and gives the tarball's path. */
export async function pack({ name, folder: source }: Package, folder: string): Promise<string> {
  const tarball = join(folder, `engine-${name}.tgz`);
  await run(source, 'pnpm', 'pack', '--out', tarball);
  return tarball;
}
