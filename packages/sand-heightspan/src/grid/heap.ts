import { EngineError } from '@engine/math';
import { SCRATCH_END } from './layout';

const WASM_PAGE_WORDS = 16384;

/** The words that fields live in. Growing replaces `words`, so read it again after anything that may allocate. */
export class Heap {
  words: Int32Array;
  used = SCRATCH_END;
  /** Chunks that fields have given back, by their size. */
  private readonly free = new Map<number, number[]>();

  constructor(private readonly memory?: WebAssembly.Memory) {
    this.words = memory ? new Int32Array(memory.buffer) : new Int32Array(WASM_PAGE_WORDS);
  }

  /** Gives the index of `count` zeroed words. */
  allocate(count: number): number {
    const reused = this.free.get(count)?.pop();
    if (reused !== undefined) {
      this.words.fill(0, reused, reused + count);
      return reused;
    }
    const start = this.used;
    if (start + count > this.words.length) this.grow(start + count);
    this.used += count;
    return start;
  }

  release(start: number, count: number): void {
    const starts = this.free.get(count);
    if (starts) starts.push(start);
    else this.free.set(count, [start]);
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

interface Chunks {
  heap: Heap;
  /** The start and the size of each. */
  list: [number, number][];
}

const abandoned = new FinalizationRegistry<Chunks>(({ heap, list }) => {
  for (const [start, count] of list) heap.release(start, count);
});

/** One field's part of a heap. It takes whole chunks, which go back to the heap when the field is garbage. */
export class Allocator {
  /** The words that have been given out. */
  allocated = 0;
  private readonly chunks: Chunks;
  private next = 0;
  private end = 0;

  constructor(heap: Heap) {
    this.chunks = { heap, list: [] };
    abandoned.register(this, this.chunks);
  }

  /** Gives the index of `count` zeroed words. */
  allocate(count: number): number {
    if (this.next + count > this.end) {
      const size = Math.ceil(count / WASM_PAGE_WORDS) * WASM_PAGE_WORDS;
      this.next = this.chunks.heap.allocate(size);
      this.end = this.next + size;
      this.chunks.list.push([this.next, size]);
    }
    this.allocated += count;
    this.next += count;
    return this.next - count;
  }
}
