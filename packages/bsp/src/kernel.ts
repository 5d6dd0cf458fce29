import { EngineError } from '@engine/math';

export const PAGE_BYTES = 65536;

const compiled = new Map<string, WebAssembly.Module>();

/** Starts one of the kernels in assembly/, given as base 64, on a memory. Each is compiled once, at its first use. */
export function startKernel<Exports>(code: string, memory: WebAssembly.Memory, imports?: WebAssembly.Imports): Exports {
  let module = compiled.get(code);
  try {
    module ??= new WebAssembly.Module(Uint8Array.from(atob(code), (character) => character.charCodeAt(0)));
  } catch (cause) {
    throw noWebAssembly(cause);
  }
  compiled.set(code, module);
  return new WebAssembly.Instance(module, { env: { memory }, ...imports }).exports as Exports;
}

export function noWebAssembly(cause?: unknown): EngineError {
  return new EngineError(
    'NO_WEBASSEMBLY',
    "Building a BSP needs WebAssembly with SIMD, and it could not be compiled here. Allow 'wasm-unsafe-eval' in the " +
      "page's Content-Security-Policy, or build elsewhere and use loadBsp: queries work without it.",
    { cause },
  );
}
