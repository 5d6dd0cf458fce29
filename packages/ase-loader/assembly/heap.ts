// Working memory for one mesh or track, handed out in order and taken back all at once.
import { HEAP } from '../src/ase/kernel/layout';

/** The first free byte. */
export let top: usize = HEAP;

export function clearHeap(): void {
  top = HEAP;
}

/** Makes sure that `bytes` can be written at `top`. */
export function reserve(bytes: usize): void {
  const missing = <i32>((<u64>top + <u64>bytes) >> 16) + 1 - memory.size();
  if (missing > 0 && memory.grow(max(missing, memory.size() >> 1)) < 0) unreachable();
}

/** Takes the next `bytes`, with whatever they hold. */
export function allocate(bytes: usize): usize {
  reserve(bytes);
  top += bytes;
  return top - bytes;
}

export function allocateFilled(bytes: usize, byte: u8): usize {
  const place = allocate(bytes);
  memory.fill(place, byte, bytes);
  return place;
}
