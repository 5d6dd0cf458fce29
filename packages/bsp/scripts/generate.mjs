// Compiles each kernel in assembly/ to WebAssembly, and writes it as text into a module, so that users configure nothing.
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const FLAGS = ['-O3', '--noAssert', '--runtime', 'stub', '--enable', 'simd', '--importMemory', '--noExportMemory'];
// Vectors pass between the kernel's own files, never to the host.
FLAGS.push('--disableWarning', '112');

mkdirSync('src/generated', { recursive: true });
for (const name of ['build', 'trace']) {
  let binary;
  const { error } = await asc.main([`assembly/${name}.ts`, '--outFile', 'kernel.wasm', ...FLAGS], {
    stderr: process.stderr,
    writeFile: (_path, bytes) => void (binary = bytes),
  });
  if (error) throw error;
  writeFileSync(`src/generated/${name}.ts`, `export default '${Buffer.from(binary).toString('base64')}' as string;\n`);
}
