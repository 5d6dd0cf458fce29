import type { Host, Kernel } from './kernel';
import { LEAST_AHEAD, TEXT, WINDOW_BYTES } from './layout';

/** More than the kernel reads ahead of a word: 64 bytes to find the next ones, and a keyword. */
const PADDING_BYTES = 256;
const KEYWORD_BYTES = 32;
const CLOSING_BRACE = 125;

/** The part of a file that is in the kernel's memory. A position is in the file, and a place in that memory. */
export class TextWindow implements Host {
  /** A keyword that begins before this place is whole. */
  end = TEXT;
  /** What turns a place into a position. */
  shift = -TEXT;
  private last = 0;

  /** @param onSlide Told how far the kernel has read, when it moves the window itself. */
  constructor(
    readonly kernel: Kernel,
    private readonly text: Uint8Array,
    private readonly onSlide: (position: number) => void,
  ) {
    kernel.host = this;
  }

  /** Brings the text at `position` into the window, and gives its place. */
  load(position: number): number {
    const { text, kernel } = this;
    const first = Math.min(position, text.length);
    if (first - this.shift < TEXT || Math.min(first + LEAST_AHEAD, text.length) > this.last) {
      this.shift = first - TEXT;
      this.last = Math.min(first + WINDOW_BYTES, text.length);
      const padding = this.last - this.shift;
      kernel.renewViews();
      kernel.bytes.set(text.subarray(first, this.last), TEXT);
      kernel.bytes.fill(CLOSING_BRACE, padding, padding + PADDING_BYTES);
      this.end = this.last < text.length ? padding - KEYWORD_BYTES : padding;
    }
    return first - this.shift;
  }

  slide(place: number): number {
    this.onSlide(place + this.shift);
    return this.load(place + this.shift);
  }
}
