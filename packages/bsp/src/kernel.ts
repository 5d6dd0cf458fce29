const PAGE_BYTES = 65536;

/** One of the kernels in assembly/, with a memory of its own. */
export interface Kernel<Exports> {
  memory: WebAssembly.Memory;
  exports: Exports;
}

/**
 * Starts a kernel, or returns nothing where it cannot run. WebAssembly may be absent, forbidden by a page's policy, or
 * out of address space: each memory reserves gigabytes, and Chromium has room for about 125 of them in all.
 */
export function startKernel<Exports>(
  compile: () => WebAssembly.Module,
  imports: WebAssembly.Imports = {},
): Kernel<Exports> | undefined {
  try {
    const module = compile();
    const memory = new WebAssembly.Memory({ initial: 1 });
    return { memory, exports: new WebAssembly.Instance(module, { env: { memory }, ...imports }).exports as Exports };
  } catch {
    return undefined;
  }
}

/** Grows a memory to hold `bytes`, which detaches every view of it. Throws a `RangeError` if there is no room. */
export function reserve(memory: WebAssembly.Memory, bytes: number): void {
  const short = bytes - memory.buffer.byteLength;
  if (short > 0) memory.grow(Math.ceil(short / PAGE_BYTES));
}
