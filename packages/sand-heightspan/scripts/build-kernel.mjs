// Compiles assembly/erosion.ts and writes it as a TypeScript module, so that users configure no bundler for it.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

// The linter reads the kernel as TypeScript, where a function cannot have a decorator, so they are marked here.
const inlineAll = (source) => source.replace(/^function /gm, '@inline function ');

let binary;
const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--noExportMemory', '--noAssert'];
const { error, stderr } = await asc.main(['assembly/erosion.ts', '--outFile', 'erosion.wasm', ...flags], {
  readFile: (name) => (existsSync(name) ? inlineAll(readFileSync(name, 'utf8')) : null),
  writeFile: (_name, contents) => void (binary = contents),
});
if (error) throw new Error(stderr.toString());

mkdirSync('src/generated', { recursive: true });
writeFileSync('src/generated/erosion.ts', `export const EROSION_WASM = '${Buffer.from(binary).toString('base64')}';\n`);
