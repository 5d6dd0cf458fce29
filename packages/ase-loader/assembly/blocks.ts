// What reading a whole block needs: its braces, and a window that moves along.
import { slideWindow, windowEnd } from './host';
import { at, begin, findToken } from './words';

export const OPEN = 0x7b;
export const CLOSE = 0x7d;
/** As in src/ase/kernel/. */
export const WINDOW_BYTES = 1 << 16;
const LEAST_AHEAD = 512;

/** Where the text in the window ends. */
export let end: usize = 0;

/** Passes the opening brace after `start`. */
export function enter(start: usize): bool {
  end = windowEnd();
  begin(start);
  return takeBrace(OPEN);
}

/** Moves to the next token, and past it if it is this brace. */
export function takeBrace(brace: i32): bool {
  if (at + LEAST_AHEAD > end) {
    begin(slideWindow(at));
    end = windowEnd();
  }
  findToken();
  if (at >= end || load<u8>(at) !== brace) return false;
  begin(at + 1);
  return true;
}
