// What reading a whole block needs: its keywords, its braces, and a window that moves along.
import { slideWindow, windowEnd } from './host';
import { at, begin, findToken } from './words';

export const OPEN = 0x7b;
export const CLOSE = 0x7d;
/** As in src/ase/kernel/. */
export const WINDOW_BYTES = 1 << 16;
const LEAST_AHEAD = 512;

const KEYWORDS = memory.data(32 * 32);
let keywordCount = 0;

/** Where the text in the window ends. */
export let end: usize = 0;

/** Stores a keyword as `takeKeyword` wants it, behind the one before. */
export function keyword(name: string): usize {
  const place = KEYWORDS + 32 * keywordCount++;
  store<u8>(place, name.length);
  for (let i = 0; i < name.length; i++) store<u8>(place + i, name.charCodeAt(i), 1);
  return place;
}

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
