// Compiles assembly/rows.ts into a TypeScript module, so that users need no loader for WebAssembly.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import asc from 'assemblyscript/asc';

process.chdir(fileURLToPath(new URL('..', import.meta.url)));
const options = '-O3 --converge --enable simd --runtime stub --noAssert --initialMemory 8';
const outputs = new Map();
const result = await asc.main(['assembly/rows.ts', '-o', 'rows.wasm', ...options.split(' ')], {
  // The decorator is not TypeScript, which the formatter and the linter need, so it is added here.
  readFile: (name) =>
    existsSync(name)
      ? readFileSync(name, 'utf8').replace(
          name.endsWith('words.ts') ? /^(?=(export )?function )/gm : /^(?=function )/gm,
          '@inline ',
        )
      : null,
  writeFile: (name, bytes) => void outputs.set(name, bytes),
});
if (result.error) throw new Error(String(result.stderr));
mkdirSync('src/generated', { recursive: true });
const encoded = Buffer.from(outputs.get('rows.wasm')).toString('base64');
writeFileSync('src/generated/rows.ts', `export const ROWS_WASM: string = '${encoded}';\n`);
