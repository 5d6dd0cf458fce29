import { compileKernel } from '../../../scripts/compile-kernel.mjs';

await compileKernel('erosion', { inlined: { 'erosion.ts': /^(?=function )/gm } });
