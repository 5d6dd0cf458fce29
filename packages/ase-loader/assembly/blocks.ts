// What reading a whole block needs: a place in the text, braces, and a window that moves along.
import { LEAST_AHEAD } from '../src/ase/kernel/layout';
import { slideWindow, windowEnd } from './host';
import { findToken, OPEN, passKeyword } from './words';

/** The next byte to read. */
export let at: usize = 0;
/** Where the text in the window ends. */
export let end: usize = 0;

/** Moves to a place that another function gave, unless that is 0. */
export function moveTo(place: usize): bool {
  if (place) at = place;
  return place !== 0;
}

/** Passes the opening brace after `start`, in a window whose text ends at `textEnd`. */
export function enter(start: usize, textEnd: usize): bool {
  at = start;
  end = textEnd;
  return takeBrace(OPEN);
}

/** Moves to the next token, and past it if it is this brace. */
export function takeBrace(brace: i32): bool {
  if (at + LEAST_AHEAD > end) {
    at = slideWindow(at);
    end = windowEnd();
  }
  at = findToken(at);
  return at < end && load<u8>(at) === brace && moveTo(at + 1);
}

/** Passes a keyword, where it is next. */
export function takeKeyword(keyword: usize): bool {
  return moveTo(passKeyword(at, keyword));
}
