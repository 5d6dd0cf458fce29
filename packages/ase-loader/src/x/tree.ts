import { isUsableNumber } from '../read/limits';
import type { Report } from '../read/report';
import { Rows } from '../read/rows';

/** A data object. Its template's punctuation is dropped: what is left is numbers, strings and inner objects. */
export interface XObject {
  /** Its template's name in lower case, which is empty for a reference such as `{ Wood }`. */
  type: string;
  name: string;
  offset: number;
  numbers: Float64Array;
  strings: string[];
  children: XObject[];
}

const NO_NUMBERS = new Float64Array(0);

/** Builds the objects of a file from its tokens, which are the same in the text and the binary form. */
export class TreeBuilder {
  readonly root: XObject = { type: 'file', name: '', offset: 0, numbers: NO_NUMBERS, strings: [], children: [] };
  private readonly open = [this.root];
  private readonly numbers = new Rows(Float64Array, 1);
  private words: string[] = [];
  private skippedDepth = 0;
  private count = 0;

  constructor(private readonly report: Report) {}

  /** Whether the file stopped inside an object. */
  get isOpen(): boolean {
    return this.open.length > 1 || this.skippedDepth > 0;
  }

  word(word: string): void {
    if (this.skippedDepth === 0 && this.words.length < 16) this.words.push(word);
  }

  string(text: string): void {
    const { strings } = this.open[this.open.length - 1];
    if (this.skippedDepth === 0 && strings.length < 16) strings.push(text.replaceAll('\\\\', '\\'));
  }

  /** True when a word is waiting for its brace, so that what looks like a number is an object's name. */
  get expectsName(): boolean {
    return this.words.length > 0 || this.open[this.open.length - 1].type === '';
  }

  number(value: number, offset: number): void {
    if (this.skippedDepth > 0) return;
    const usable = isUsableNumber(value);
    if (!usable) this.report.warn('BAD_NUMBER', offset, 'This is not a usable number. 0 was used.');
    const at = this.numbers.add(this.numbers.count);
    this.numbers.data[at] = usable ? value : 0;
  }

  openBrace(offset: number): void {
    if (this.skippedDepth > 0) return this.report.limit('nesting', ++this.skippedDepth, offset);
    this.keepNumbers();
    const [type = '', ...name] = this.words.splice(0);
    const object: XObject = {
      type: type.toLowerCase(),
      name: name.join(' '),
      offset,
      numbers: NO_NUMBERS,
      strings: [],
      children: [],
    };
    this.open[this.open.length - 1].children.push(object);
    // A node takes several objects: its frame, matrix, mesh, normals and so on.
    this.report.limit('nodes', ++this.count / 8, offset);
    this.report.limit('nesting', this.open.length, offset);
    if (object.type === 'template') this.skippedDepth = 1;
    else this.open.push(object);
  }

  closeBrace(offset: number): void {
    if (this.skippedDepth > 0) {
      this.skippedDepth--;
      return;
    }
    this.keepNumbers();
    const object = this.isOpen ? this.open.pop() : undefined;
    if (!object) this.report.warn('UNBALANCED', offset, 'This brace closes nothing.');
    else if (object.type === '') object.name = this.words.join(' ');
    this.words = [];
  }

  /** An object's own numbers come before the objects inside it. */
  keepNumbers(): void {
    const object = this.open[this.open.length - 1];
    if (object.children.length === 0) object.numbers = this.numbers.data.slice(0, this.numbers.count);
    this.numbers.count = 0;
  }
}

export function findChild(object: XObject, type: string): XObject | undefined {
  return object.children.find((child) => child.type === type);
}
