import type { NameDecoder } from '../read/names';
import type { Report } from '../read/report';
import type { TreeBuilder } from './tree';

/** The most text that a JavaScript string holds. */
const MOST_TEXT_BYTES = 500_000_000;

/** As in text that was pasted from a page: its two bytes in UTF-8, or its one in a code page. */
const NO_BREAK_SPACE = /\xc2\xa0|\xa0(?<![^\0-\x7f\xa0].)(?<![^\0-\x7f\xa0]\xa0.)/g;

/** Reads the text form, from `start`. */
export function readText(
  bytes: Uint8Array,
  start: number,
  tree: TreeBuilder,
  decodeName: NameDecoder,
  report: Report,
): void {
  if (bytes.length > MOST_TEXT_BYTES) {
    throw report.error('LIMIT_EXCEEDED', 0, `A text .x file can hold ${MOST_TEXT_BYTES} bytes. Export it as binary.`);
  }
  // One character for each byte, so that offsets agree. Names are decoded from their bytes.
  const text = new TextDecoder('latin1').decode(bytes).replace(NO_BREAK_SPACE, (space) => ' '.repeat(space.length));
  // A comment, a GUID, a string, a brace or a word.
  const token = /(?:\/\/|#)[^\r\n]*|<[^<>\r\n]*>?|"[^"\r\n]*"?|[{}]|[^\0- ,;{}"<]+/g;
  token.lastIndex = start;
  for (let match = token.exec(text); match; match = token.exec(text)) {
    const { 0: word, index } = match;
    const first = word[0];
    if (first === '{') tree.openBrace(index);
    else if (first === '}') tree.closeBrace(index);
    else if (first === '"') {
      const end = index + word.length - Number(word.endsWith('"'));
      tree.string(decodeName(bytes.subarray(index + 1, end), index));
    } else if (first === '#' || first === '<' || word.startsWith('//')) continue;
    else if (!tree.expectsName && /^([-+.\d]|nan$|inf$)/i.test(word)) {
      // A comment may touch a number. None begins in 1.#QNAN.
      const value = Number(word);
      const comment = Number.isNaN(value) ? word.search(/\/\/|(?<!\.)#/) : -1;
      if (comment > 0) token.lastIndex = index + comment;
      tree.number(comment > 0 ? Number(word.slice(0, comment)) : value, index);
    } else tree.word(decodeName(bytes.subarray(index, index + word.length), index));
  }
}

const [NAME, STRING, INTEGER, GUID, INTEGER_LIST, FLOAT_LIST, OPEN, CLOSE, TEMPLATE] = [1, 2, 3, 5, 6, 7, 10, 11, 31];

/** Reads the binary form, from `start`. It stops at a token that the file has no room for. */
export function readBinary(
  bytes: Uint8Array,
  start: number,
  tree: TreeBuilder,
  decodeName: NameDecoder,
  floatBytes: number,
): void {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  for (let at = start; at + 2 <= bytes.length;) {
    const offset = at;
    const token = view.getUint16(at, true);
    at += 2;
    if (token === OPEN) tree.openBrace(offset);
    else if (token === CLOSE) tree.closeBrace(offset);
    else if (token === TEMPLATE) tree.word('template');
    else if (token === GUID) at += 16;
    if (![NAME, STRING, INTEGER, INTEGER_LIST, FLOAT_LIST].includes(token)) continue;

    if (at + 4 > bytes.length) return;
    const count = view.getUint32(at, true);
    at += 4;
    const size = token === FLOAT_LIST ? floatBytes : token === INTEGER_LIST ? 4 : 1;
    const end = token === INTEGER ? at : at + count * size;
    if (token === INTEGER) tree.number(count, offset);
    else if (token === NAME) tree.word(decodeName(bytes.subarray(at, end), offset));
    else if (token === STRING) tree.string(decodeName(bytes.subarray(at, end), offset));
    for (; size > 1 && at + size <= Math.min(end, bytes.length); at += size) {
      if (token === INTEGER_LIST) tree.number(view.getUint32(at, true), at);
      else tree.number(size === 8 ? view.getFloat64(at, true) : view.getFloat32(at, true), at);
    }
    at = end;
  }
}
