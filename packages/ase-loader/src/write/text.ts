import { EngineError } from '@engine/math';
import { isUsableNumber } from '../read/limits';
import type { Color } from '../scene/material';

/** A coarser clock, lens or map would change how the whole model plays or looks, and save next to nothing. */
const LEAST_DECIMALS_OF_A_SETTING = 6;

/** Builds the text of an ASE file, line by line. */
export class AseText {
  private readonly lines: string[] = [];
  private indent = '';

  constructor(private readonly decimals: number) {}

  /** A number without an exponent, which older readers do not know, and without idle zeros. */
  number(value: number, decimals = this.decimals): string {
    if (!isUsableNumber(value)) {
      throw new EngineError(
        'BAD_SCENE',
        `The scene holds the value ${value}. Check its numbers and the lengths of its arrays.`,
      );
    }
    return value
      .toFixed(decimals)
      .replace(/\.?0+$/, '')
      .replace(/^-0$/, '0');
  }

  /** `count` numbers of a list, from `at`. */
  numbers(values: ArrayLike<number>, at = 0, count = values.length, decimals = this.decimals): string {
    let text = this.number(values[at], decimals);
    for (let i = 1; i < count; i++) text += ` ${this.number(values[at + i], decimals)}`;
    return text;
  }

  line(keyword: string, ...values: (string | number)[]): void {
    const decimals = Math.max(this.decimals, LEAST_DECIMALS_OF_A_SETTING);
    const words = values.map((value) => (typeof value === 'number' ? this.number(value, decimals) : value));
    this.lines.push(`${this.indent}*${[keyword, ...words].join(' ')}`);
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
    this.lines.push(`${this.indent}}`);
  }

  /** A block with a line for each of `count` rows. */
  list(keyword: string, rowKeyword: string, count: number, rowText: (row: number) => string): void {
    this.block(keyword, () => {
      for (let row = 0; row < count; row++) this.lines.push(`${this.indent}*${rowKeyword} ${rowText(row)}`);
    });
  }

  toString(): string {
    return `${this.lines.join('\n')}\n`;
  }
}

/** The format has no escapes, so a name can hold no quote and no line end. */
export function writableName(name: string): string {
  return name.replaceAll('"', "'").replace(/\p{Cc}/gu, ' ');
}
