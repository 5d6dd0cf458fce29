// Compiles the flow to WebAssembly, and writes it as text into a module, so that users configure nothing.
import { mkdirSync, writeFileSync } from 'node:fs';
import asc from 'assemblyscript/asc';

const command = 'assembly/flow.ts -o flow.wasm -O3 --noAssert --runtime stub --enable simd --importMemory';
// Warning 112 is about vectors that cross to the host, and ours stay in the kernel.
const { error } = await asc.main([...command.split(' '), '--disableWarning', '112'], {
  stderr: process.stderr,
  writeFile(_path, bytes) {
    mkdirSync('src/generated', { recursive: true });
    writeFileSync('src/generated/flow.ts', `export default '${Buffer.from(bytes).toString('base64')}' as string;\n`);
  },
});
if (error) throw error;
