import { EngineError } from '@engine/math';

const WASM_PAGE_WORDS = 16384;

/** The words that a field lives in. Growing replaces `words`, so read it again after anything that may allocate. */
export class Heap {
  words: Int32Array;
  private used = 0;

  constructor(private readonly memory?: WebAssembly.Memory) {
    this.words = memory ? new Int32Array(memory.buffer) : new Int32Array(WASM_PAGE_WORDS);
  }

  /** Gives the index of `count` zeroed words. */
  allocate(count: number): number {
    const start = this.used;
    if (start + count > this.words.length) this.grow(start + count);
    this.used += count;
    return start;
  }

  private grow(needed: number): void {
    const pages = Math.ceil((needed * 1.25) / WASM_PAGE_WORDS) + 4;
    try {
      if (this.memory) {
        this.memory.grow(pages - this.words.length / WASM_PAGE_WORDS);
        this.words = new Int32Array(this.memory.buffer);
      } else {
        const words = new Int32Array(pages * WASM_PAGE_WORDS);
        words.set(this.words);
        this.words = words;
      }
    } catch (cause) {
      const megabytes = Math.ceil((pages * WASM_PAGE_WORDS * 4) / 1e6);
      const message = `The field needs ${megabytes} MB, and cannot get it. Use fewer, larger cells.`;
      throw new EngineError('OUT_OF_MEMORY', message, { cause });
    }
  }
}
