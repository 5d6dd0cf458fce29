import { compileKernel } from '../../../scripts/compile-kernel.mjs';

await compileKernel('build');
const EVERY_FUNCTION = /^(?=(export )?function)/gm;
const INLINED = ['cross-triangle.ts', 'fork-step.ts', 'leaf-step.ts', 'ray-state.ts'];
await compileKernel('trace', { inlined: Object.fromEntries(INLINED.map((file) => [file, EVERY_FUNCTION])) });
