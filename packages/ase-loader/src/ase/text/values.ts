import { isUsableNumber } from '../../read/limits';
import type { NameDecoder } from '../../read/names';
import { quote, type Report } from '../../read/report';

export const STAR = 42;
export const QUOTE = 34;
export const OPEN = 123;
export const CLOSE = 125;
const SPACE = 32;
const COMMA = 44;
const MINUS = 45;
const POINT = 46;
const ZERO = 48;
const COLON = 58;
const SEMICOLON = 59;
const LETTER_A = 65;
const LETTER_C = 67;

const POWERS_OF_TEN = Float64Array.from({ length: 23 }, (_, i) => Number(`1e${i}`));
const LONGEST_NUMBER = 400;

function endsValues(byte: number): boolean {
  return byte === STAR || byte === OPEN || byte === CLOSE || byte === QUOTE;
}

function endsLine(byte: number): boolean {
  return byte === 10 || byte === 13;
}

/** Reads the numbers and names that follow a keyword, straight from the bytes. */
export class ValueReader {
  /** The next byte to read. */
  position = 0;
  /** Where the last keyword began, for warnings. */
  start = 0;
  /** The numbers that were read last. They are kept here, as a returned double would be boxed. */
  readonly values = new Float64Array(64);

  constructor(
    readonly bytes: Uint8Array,
    readonly report: Report,
    private readonly decodeName: NameDecoder,
  ) {}

  /** Reads up to `most` numbers into `values`, passing over labels such as `A:`, and says how many there were. */
  someNumbers(most: number): number {
    const { bytes, values } = this;
    const end = bytes.length;
    let at = this.position;
    let count = 0;
    while (count < most && at < end) {
      let byte = bytes[at];
      if (byte <= SPACE) {
        at++;
        continue;
      }
      const first = at;
      const negative = byte === MINUS;
      if (negative) at++;
      const firstDigit = at;
      let value = 0;
      while (at < end && (byte = bytes[at]) >= ZERO && byte < COLON) {
        value = value * 10 + (byte - ZERO);
        at++;
      }
      if (at > firstDigit) {
        let decimals = 0;
        if (byte === POINT) {
          const firstDecimal = ++at;
          while (at < end && (byte = bytes[at]) >= ZERO && byte < COLON) {
            value = value * 10 + (byte - ZERO);
            at++;
          }
          decimals = at - firstDecimal;
        }
        if ((byte <= SPACE || byte === COLON) && at - firstDigit < 18) {
          if (decimals > 0) value /= POWERS_OF_TEN[decimals];
          values[count++] = negative ? -value : value;
          at++;
          continue;
        }
      } else if (byte >= LETTER_A && byte <= LETTER_C && at + 1 < end && bytes[at + 1] === COLON) {
        at += 2;
        continue;
      }
      if (endsValues(bytes[first])) break;
      this.position = first;
      if (this.unusualWord(count)) count++;
      at = this.position;
    }
    this.position = at;
    return count;
  }

  /** Reads `count` numbers into `values`. Those that are missing become 0, with a warning. */
  numbers(count: number): Float64Array {
    const found = this.someNumbers(count);
    if (found < count) this.lacks(found, count);
    return this.values;
  }

  /** Reads one number, or warns and gives `fallback`. */
  number(fallback = 0): number {
    if (this.someNumbers(1) === 1) return this.values[0];
    this.report.warn('MISSING_VALUE', this.start, `A number is missing. ${fallback} was used.`);
    return fallback;
  }

  /** Reads a list of smoothing groups as one bit each. Here a comma is never a decimal point. */
  smoothingGroups(): number {
    const { bytes } = this;
    let groups = 0;
    let group = 0;
    let at = this.position;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte >= ZERO && byte < COLON) {
        group = (group * 10 + (byte - ZERO)) | 0;
        continue;
      }
      if (group !== 0) groups |= 1 << (group - 1);
      group = 0;
      if (byte > SPACE && byte !== COMMA) break;
    }
    this.position = at;
    return groups;
  }

  /** Reads a name, quoted or bare. A backslash is not an escape, and exporters leave inner quotes as they are. */
  name(): string {
    const { bytes } = this;
    if (this.peek() !== QUOTE) {
      const first = this.position;
      let at = first;
      while (at < bytes.length && !endsLine(bytes[at]) && !endsValues(bytes[at])) at++;
      this.position = at;
      return this.decodeName(bytes.subarray(first, at), first).trim();
    }
    const first = this.position + 1;
    let last = this.endOfString(first);
    for (let at = last + 1; bytes[last] === QUOTE && at < bytes.length && !endsLine(bytes[at]); at++) {
      if (bytes[at] === QUOTE) last = at;
      else if (endsValues(bytes[at])) break;
    }
    return this.takeString(first, last);
  }

  /** Reads one of several quoted names on a line. `peek` must have found its quote. */
  listedName(): string {
    return this.takeString(this.position + 1, this.endOfString(this.position + 1));
  }

  /** Moves to the next byte that is not white space, and gives it; -1 at the end. */
  peek(): number {
    const { bytes } = this;
    while (this.position < bytes.length && bytes[this.position] <= SPACE) this.position++;
    return this.position < bytes.length ? bytes[this.position] : -1;
  }

  /** Where the string that starts at `at` stops. One that is never closed stops with its line. */
  protected endOfString(at: number): number {
    const { bytes } = this;
    while (at < bytes.length && bytes[at] !== QUOTE && !endsLine(bytes[at])) at++;
    return at;
  }

  private takeString(first: number, last: number): string {
    if (this.bytes[last] !== QUOTE) this.report.warn('UNCLOSED_STRING', first, 'A name has no closing quote.');
    this.position = last + 1;
    return this.decodeName(this.bytes.subarray(first, last), first);
  }

  private lacks(found: number, count: number): void {
    this.values.fill(0, found, count);
    this.report.warn('MISSING_VALUE', this.start, `${count} numbers belong here, not ${found}. The rest became 0.`);
  }

  /** The slow path: exponents, decimal commas, other labels and what is no number. True if it filled `slot`. */
  private unusualWord(slot: number): boolean {
    const { bytes, position: first } = this;
    let at = first;
    let word = '';
    for (; at < bytes.length && bytes[at] > SPACE && !endsValues(bytes[at]); at++) {
      const byte = bytes[at];
      if (byte === COLON || byte === SEMICOLON || byte === 0xa0) break;
      if (byte === COMMA && (/[.,]/.test(word) || !(bytes[at + 1] >= ZERO && bytes[at + 1] < COLON))) break;
      if (word.length < LONGEST_NUMBER) word += String.fromCharCode(byte);
    }
    const separator = at < bytes.length && bytes[at] > SPACE && !endsValues(bytes[at]);
    this.position = separator ? at + 1 : at;
    // 0xA0, alone or after 0xC2, is the no-break space of text that was pasted from a page.
    if (bytes[at] === 0xa0) word = word.replace(/\xc2$/, '');
    // A number at the very end of a file may have lost digits.
    if (word === '' || at === bytes.length) return false;
    const value = /^[-+]?[\d.,]+(e[-+]?\d+)?$/i.test(word) ? Number(word.replace(',', '.')) : NaN;
    if (bytes[at] === COLON && Number.isNaN(value)) return false;
    const usable = isUsableNumber(value);
    if (!usable) this.report.warn('BAD_NUMBER', first, `${quote(word)} is not a usable number. 0 was used.`);
    this.values[slot] = usable ? value : 0;
    return true;
  }
}
