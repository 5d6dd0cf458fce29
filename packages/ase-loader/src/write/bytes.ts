// Nearly all of a large file is numbers. Making a string of each and joining them lost: 2.2 million triangles took 49
// seconds, and then passed the length that a string can have. Digits go straight into bytes instead.
import { EngineError } from '@engine/math';
import { isUsableNumber } from '../read/limits';

const PIECE_BYTES = 1 << 18;
/** More than the longest row. */
const ROW_BYTES = 1 << 12;
const [SPACE, MINUS, POINT, ZERO] = [32, 45, 46, 48];
const POWERS_OF_TEN = Array.from({ length: 13 }, (_, i) => Number(`1e${i}`));

/** A number without an exponent, which older readers do not know, and without idle zeros. */
export function formatNumber(value: number, decimals: number): string {
  if (!isUsableNumber(value)) {
    const remedy = 'Check its numbers and the lengths of its arrays.';
    throw new EngineError('BAD_SCENE', `The scene holds the value ${value}. ${remedy}`);
  }
  return value
    .toFixed(decimals)
    .replace(/\.?0+$/, '')
    .replace(/^-0$/, '0');
}

/** Gathers UTF-8 text into pieces. Check `isFull` between rows. */
export class PieceWriter {
  private readonly bytes = new Uint8Array(PIECE_BYTES + ROW_BYTES);
  private readonly encoder = new TextEncoder();
  private length = 0;

  get isFull(): boolean {
    return this.length >= PIECE_BYTES;
  }

  take(): Uint8Array<ArrayBuffer> {
    const piece = this.bytes.slice(0, this.length);
    this.length = 0;
    return piece;
  }

  /** Adds as much of any text as fits, and gives the rest. */
  text(text: string): string {
    const { read, written } = this.encoder.encodeInto(text, this.bytes.subarray(this.length));
    this.length += written;
    return text.slice(read);
  }

  ascii(text: string): void {
    const { bytes, length } = this;
    for (let i = 0; i < text.length; i++) bytes[length + i] = text.charCodeAt(i);
    this.length += text.length;
  }

  /** Adds a space and a whole number that is not negative. */
  index(value: number): void {
    this.bytes[this.length++] = SPACE;
    this.digits(value, 1);
  }

  /** Adds a space and what `formatNumber` gives, for each of `count` numbers from `at`. */
  numbers(values: ArrayLike<number>, at: number, count: number, decimals: number): void {
    const unit = POWERS_OF_TEN[decimals];
    for (let i = at; i < at + count; i++) {
      const value = values[i];
      const size = Math.abs(value);
      this.bytes[this.length++] = SPACE;
      if (!(size < 1e9 && decimals <= 9)) {
        this.ascii(formatNumber(value, decimals));
        continue;
      }
      let whole = size | 0;
      let fraction = Math.round((size - whole) * unit) | 0;
      if (fraction === unit) [whole, fraction] = [whole + 1, 0];
      if (value < 0 && whole + fraction > 0) this.bytes[this.length++] = MINUS;
      this.digits(whole, 1);
      if (fraction === 0) continue;
      this.bytes[this.length++] = POINT;
      this.digits(fraction, decimals);
      while (this.bytes[this.length - 1] === ZERO) this.length--;
    }
  }

  private digits(value: number, least: number): void {
    let count = least;
    while (value >= POWERS_OF_TEN[count]) count++;
    const { bytes, length } = this;
    for (let at = length + count - 1, rest = value | 0; at >= length; at--) {
      const tens = (rest / 10) | 0;
      bytes[at] = ZERO + rest - tens * 10;
      rest = tens;
    }
    this.length += count;
  }
}
