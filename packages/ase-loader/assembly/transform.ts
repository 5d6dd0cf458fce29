// Reads a whole `*NODE_TM`, as `readTransform` in src/ase/blocks/object.ts would.
//
// This copy is short, and in a file of many small meshes the JavaScript one took a thirteenth of the whole parse.
import { MATRIX } from '../src/ase/kernel/layout';
import { setDouble } from './arrays';
import { at, end, enter, moveTo, takeBrace, takeKeyword } from './blocks';
import { INHERIT, NODE_NAME, TM_POS, TM_ROT, TM_ROW, TM_SCALE } from './keywords';
import { CLOSE, findToken, QUOTE, readDecimals, startsWith } from './words';

/** Reads the block that opens after `start` into `MATRIX`, and gives the place behind it, or 0 if it is not plain. */
export function readTransform(start: usize, textEnd: usize): usize {
  if (!enter(start, textEnd)) return 0;
  for (let i = 0; i < 16; i++) setDouble(MATRIX, i, i % 5 === 0 ? 1 : 0);
  while (!takeBrace(CLOSE)) if (at >= end || !readPart()) return 0;
  return at;
}

function readPart(): bool {
  if (startsWith(at, TM_ROW)) {
    const digit = at + load<u8>(TM_ROW);
    const row = <u32>load<u8>(digit) - 48;
    return row < 4 && load<u8>(digit + 1) <= 32 && moveTo(readDecimals(digit + 1, MATRIX + row * 32, 3));
  }
  if (takeKeyword(NODE_NAME)) return skipName();
  const isUnused =
    startsWith(at, TM_POS) || startsWith(at, TM_ROT) || startsWith(at, TM_SCALE) || startsWith(at, INHERIT);
  return isUnused && moveTo(at + 1);
}

/** Passes a quoted name in printable ASCII, which is the only kind that can give no warning. */
function skipName(): bool {
  let place = findToken(at);
  if (load<u8>(place++) !== QUOTE) return false;
  while (place < end && load<i8>(place) >= 32 && load<u8>(place) !== QUOTE) place++;
  return load<u8>(place) === QUOTE && moveTo(place + 1);
}
