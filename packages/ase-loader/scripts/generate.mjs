// Compiles assembly/ into a TypeScript module, so that users need no loader for WebAssembly.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

/** The functions to inline in each file. The decorator is not TypeScript, which the formatter and the linter need. */
const INLINED = {
  'arrays.ts': /^(?=export function )/gm,
  'shapes.ts': /^(?=export function )/gm,
  'words.ts': /^(?=(export )?function )/gm,
  'rows.ts': /^(?=function )/gm,
  'triangle.ts': /^(?=export function )/gm,
  'file-normals.ts': /^(?=function turn\()/gm,
  'mesh.ts': /^(?=function rowsMatch)/gm,
};

function readSource(name) {
  if (!existsSync(name)) return null;
  const [source, inlined] = [readFileSync(name, 'utf8'), INLINED[basename(name)]];
  return inlined ? source.replace(inlined, '@inline ') : source;
}

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const options = '-O3 --converge --enable simd --runtime stub --noAssert --initialMemory 16';
const outputs = new Map();
const result = await asc.main(['assembly/index.ts', '-o', 'kernel.wasm', ...options.split(' ')], {
  readFile: readSource,
  writeFile: (name, bytes) => void outputs.set(name, bytes),
});
if (result.error) throw new Error(String(result.stderr));
mkdirSync('src/generated', { recursive: true });
const encoded = Buffer.from(outputs.get('kernel.wasm')).toString('base64');
writeFileSync('src/generated/kernel.ts', `export const KERNEL_WASM: string = '${encoded}';\n`);
