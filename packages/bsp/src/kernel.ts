import { EngineError } from '@engine/math';

export const PAGE_BYTES = 65536;

/** Starts one of the kernels in assembly/ on a memory. */
export function startKernel<Exports>(
  compile: () => WebAssembly.Module,
  memory: WebAssembly.Memory,
  imports: WebAssembly.Imports,
): Exports {
  let module: WebAssembly.Module;
  try {
    module = compile();
  } catch (cause) {
    throw noWebAssembly(cause);
  }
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
