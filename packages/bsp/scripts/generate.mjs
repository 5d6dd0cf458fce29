import { compileKernel } from '../../../scripts/compile-kernel.mjs';

await compileKernel('build');
await compileKernel('trace');
