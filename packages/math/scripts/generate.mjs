// Writes src/generated/draco.ts: Google's Draco decoder as one module that holds its own WebAssembly. Their package
// reads that from disk through node:fs, so as a dependency it would break the builds of pages, or need setting up.
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { deflateRawSync } from 'node:zlib';
import { transform } from 'esbuild';

const read = (name) => readFileSync(createRequire(import.meta.url).resolve(`draco3dgltf/${name}`));
const { version } = JSON.parse(read('package.json'));
const wasm = deflateRawSync(read('draco_decoder_gltf.wasm'), { level: 9 }).toString('base64');

// With these names gone, the loader takes no file system for granted and exports nothing by itself.
const absent = ['globalThis.process', 'require', 'module', 'exports', 'define', '__dirname', '__filename'];
const { code } = await transform(read('draco_decoder_gltf_nodejs.js').toString(), {
  define: Object.fromEntries(absent.map((name) => [name, 'undefined'])),
  minifyWhitespace: true,
  minifySyntax: true,
  logLevel: 'error',
});

mkdirSync('src/generated', { recursive: true });
writeFileSync(
  'src/generated/draco.ts',
  `// @ts-nocheck
/*! Draco ${version}, copyright The Draco Authors, under the Apache License 2.0 (see LICENSE-draco). Changed to embed its WebAssembly. */
import { inflateSync } from 'fflate';

export function createDracoDecoder(): Promise<unknown> {
${code}
  const deflated = Uint8Array.from(atob('${wasm}'), (letter) => letter.charCodeAt(0));
  return DracoDecoderModule({ wasmBinary: inflateSync(deflated) });
}
`,
);
