import { compileKernel } from '../../../scripts/compile-kernel.mjs';

await compileKernel('flow');
