import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { basename } from 'node:path';
import asc from 'assemblyscript/asc';

// Warning 112 is about vectors that cross to the host, and ours stay in the kernel.
const FLAGS = '-O3 --noAssert --runtime stub --enable simd --disableWarning 112';

/**
 * Compiles a package's `assembly/NAME.ts` into `src/generated/NAME.ts`, whose `compileKernel()` gives the WebAssembly
 * module. It travels as text, so that users configure no bundler for it.
 *
 * `inlined` says, by file name, where to put `@inline`. A function cannot have a decorator in TypeScript, which is what
 * the formatter and the linter take the kernels for.
 */
export async function compileKernel(name, { flags = '--importMemory --noExportMemory', inlined = {} } = {}) {
  let binary;
  const { error } = await asc.main(`assembly/${name}.ts --outFile kernel.wasm ${FLAGS} ${flags}`.split(' '), {
    stderr: process.stderr,
    readFile(path) {
      if (!existsSync(path)) return null;
      const [source, places] = [readFileSync(path, 'utf8'), inlined[basename(path)]];
      return places ? source.replace(places, '@inline ') : source;
    },
    writeFile: (_path, bytes) => void (binary = bytes),
  });
  if (error) throw error;
  mkdirSync('src/generated', { recursive: true });
  writeFileSync(`src/generated/${name}.ts`, wrap(Buffer.from(binary).toString('base64')));
}

const wrap = (code) => `let compiled: WebAssembly.Module | undefined;

/** Compiles the kernel at its first use. Throws where WebAssembly with SIMD cannot run. */
export function compileKernel(): WebAssembly.Module {
  if (compiled) return compiled;
  const letters = atob('${code}');
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = letters.charCodeAt(i);
  return (compiled = new WebAssembly.Module(bytes));
}
`;
