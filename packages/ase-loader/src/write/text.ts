import type { Color } from '../scene/material';
import { formatNumber, PieceWriter } from './bytes';

/** A coarser clock, lens or map would change how the whole model plays or looks, and save next to nothing. */
const LEAST_DECIMALS_OF_A_SETTING = 6;

/** Rows that are written only as the pieces are asked for. */
interface WaitingRows {
  count: number;
  writeRow: (out: PieceWriter, row: number) => void;
}

/** Builds the text of an ASE file, line by line, and gives it out in pieces. */
export class AseText {
  /** The tabs of the open block's lines. */
  indent = '';
  private waiting: (string | WaitingRows)[] = [];
  private lines = '';
  private readonly out = new PieceWriter();

  constructor(readonly decimals: number) {}

  get settingDecimals(): number {
    return Math.max(this.decimals, LEAST_DECIMALS_OF_A_SETTING);
  }

  number(value: number, decimals = this.decimals): string {
    return formatNumber(value, decimals);
  }

  /** `count` numbers of a list, from `at`. */
  numbers(values: ArrayLike<number>, at = 0, count = values.length, decimals = this.decimals): string {
    let text = this.number(values[at], decimals);
    for (let i = 1; i < count; i++) text += ` ${this.number(values[at + i], decimals)}`;
    return text;
  }

  line(keyword: string, ...values: (string | number)[]): void {
    const words = values.map((value) => (typeof value === 'number' ? this.number(value, this.settingDecimals) : value));
    this.lines += `${this.indent}*${[keyword, ...words].join(' ')}\n`;
  }

  color(keyword: string, { r, g, b }: Color): void {
    this.line(keyword, r, g, b);
  }

  name(keyword: string, name: string): void {
    this.line(keyword, `"${writableName(name)}"`);
  }

  block(keyword: string, writeContent: () => void): void {
    this.line(keyword, '{');
    this.indent += '\t';
    writeContent();
    this.indent = this.indent.slice(1);
    this.lines += `${this.indent}}\n`;
  }

  /** `writeRow` adds whole lines. It is called later, once for each row and in order. */
  rows(count: number, writeRow: WaitingRows['writeRow']): void {
    this.waiting.push(this.lines, { count, writeRow });
    this.lines = '';
  }

  /** A block with a line for each of `count` rows. `writeValues` adds what follows the row's keyword. */
  list(keyword: string, rowKeyword: string, count: number, writeValues: WaitingRows['writeRow']): void {
    this.block(keyword, () => {
      const start = `${this.indent}*${rowKeyword}`;
      this.rows(count, (out, row) => {
        out.ascii(start);
        writeValues(out, row);
        out.ascii('\n');
      });
    });
  }

  /** Writes all that was added, and gives the pieces that it fills. */
  *fullPieces(): Generator<Uint8Array<ArrayBuffer>> {
    const { out } = this;
    const parts = [...this.waiting, this.lines];
    [this.waiting, this.lines] = [[], ''];
    for (const part of parts) {
      if (typeof part === 'string') {
        for (let rest = out.text(part); out.isFull; rest = out.text(rest)) yield out.take();
        continue;
      }
      for (let row = 0; row < part.count; row++) {
        part.writeRow(out, row);
        if (out.isFull) yield out.take();
      }
    }
  }

  /** What is left after `fullPieces`. */
  lastPiece(): Uint8Array<ArrayBuffer> {
    return this.out.take();
  }
}

/** The format has no escapes, so a name can hold no quote and no line end. */
export function writableName(name: string): string {
  return name.replaceAll('"', "'").replace(/\p{Cc}/gu, ' ');
}
