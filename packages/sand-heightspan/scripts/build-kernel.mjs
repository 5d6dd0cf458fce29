// Compiles assembly/erosion.ts and writes it as a TypeScript module, so that users configure no bundler for it.
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

let binary;
const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--noExportMemory', '--noAssert'];
const { error, stderr } = await asc.main(['assembly/erosion.ts', '--outFile', 'erosion.wasm', ...flags], {
  writeFile: (_name, contents) => void (binary = contents),
});
if (error) throw new Error(stderr.toString());

mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/erosion.ts', `export const EROSION_WASM = '${Buffer.from(binary).toString('base64')}';\n`);
