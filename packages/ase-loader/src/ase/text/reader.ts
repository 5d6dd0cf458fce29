// Exporters leave blocks open, put keywords a level too deep and add blocks of their own, so a strict grammar refuses
// real files. The reader instead knows which blocks each keyword belongs to, and mends the braces from that. It makes no
// string for a keyword and no tree of the file: each block's reader gets its keywords as they come.
import type { NameDecoder } from '../../read/names';
import { LIMITS } from '../../read/limits';
import type { Report } from '../../read/report';
import { FastMeshes } from '../kernel/fast-meshes';
import { FastRows } from '../kernel/fast-rows';
import { FastSamples } from '../kernel/fast-samples';
import { readPlainTransform } from '../kernel/fast-transforms';
import type { Kernel } from '../kernel/kernel';
import { TextWindow } from '../kernel/text-window';
import { BLOCK_BITS, findKeyword, hashByte, KEYWORD_BYTES } from './grammar';
import type { Block, Entry, Keyword, KeywordIn } from './grammar';
import { CLOSE, OPEN, QUOTE, STAR, ValueReader } from './values';

const END = -1;
const PROGRESS_STEP = 1 << 22;

interface OpenBlock {
  bit: number;
  opened: number;
  closed: boolean;
  scan: ((fast: FastRows) => void) | undefined;
  visit: (keyword: Keyword) => void;
}

/** Walks a file's blocks, and mends their braces. */
export class AseReader extends ValueReader {
  /** Whether the file ended inside a block. */
  truncated = false;
  /** Tracks declare no length, but tend to share one. */
  keysInLastTrack = 0;
  /** Told the share of the file that has been read, every few megabytes. */
  onProgress: ((fraction: number) => void) | undefined = undefined;
  /** The text as the kernel sees it, where there is one. */
  private readonly window: TextWindow | undefined;
  private readonly fast: FastRows | undefined;
  private readonly meshes: FastMeshes | undefined;
  private readonly samples: FastSamples | undefined;
  private readonly open: OpenBlock[] = [];
  /** The keyword that `nextToken` passed last, unless it is unknown. */
  private entry: Entry | undefined = undefined;
  private balanced: boolean | undefined = undefined;
  private sawEndlessBlock = false;
  private nextProgress = PROGRESS_STEP;

  constructor(bytes: Uint8Array, report: Report, decodeName: NameDecoder, kernel: Kernel | undefined) {
    super(bytes, report, decodeName);
    const window = kernel && new TextWindow(kernel, bytes, (position) => this.tellProgress(position));
    this.window = window;
    this.fast = window && new FastRows(this, window);
    this.meshes = window && new FastMeshes(this, window);
    this.samples = window && new FastSamples(this, window);
  }

  /** The fast path for a `*MESH` here, if there is one. */
  get fastMeshes(): FastMeshes | undefined {
    return this.meshes?.isWorthTrying && this.hasRoomFor(2) ? this.meshes : undefined;
  }

  /** The fast path for a block of samples here, if there is one. */
  get fastSamples(): FastSamples | undefined {
    return this.hasRoomFor(1) ? this.samples : undefined;
  }

  /** Reads the matrix of a `*NODE_TM` here, if the kernel takes it. */
  plainTransform(): number[] | undefined {
    return this.window && this.hasRoomFor(1) ? readPlainTransform(this, this.window) : undefined;
  }

  /** Whether so many more levels are within the limit on nesting, which the kernel does not count. */
  private hasRoomFor(levels: number): boolean {
    return this.open.length + levels - 1 <= LIMITS.nesting;
  }

  /** A function that comes back to the keyword just read, at any later time, and lets `read` take its sound block. */
  readLater<T>(read: () => T): () => T {
    const { start, position } = this;
    return () => {
      const now = { start: this.start, position: this.position };
      Object.assign(this, { start, position });
      const result = read();
      Object.assign(this, now);
      return result;
    };
  }

  /** Whether any keyword that opens an ASE file can be found, however much text comes before it. */
  findsKnownKeyword(): boolean {
    let token = this.nextToken();
    while (token !== END && !(token === STAR && this.isAtTopLevelKeyword())) token = this.nextToken();
    this.position = 0;
    return token !== END;
  }

  /** Calls `visit` for each keyword at the top of the file. */
  file(visit: (keyword: KeywordIn<'file'>) => void): void {
    this.walk({ bit: BLOCK_BITS.file, opened: 0, closed: false, scan: undefined, visit: visit as OpenBlock['visit'] });
  }

  /** Enters the block of the keyword just read, and calls `visit` for each keyword in it that `scan` does not take. */
  block<B extends Block>(block: B, visit: (keyword: KeywordIn<B>) => void, scan?: OpenBlock['scan']): void {
    const { start } = this;
    this.enter();
    this.report.limit('nesting', this.open.length, start);
    this.walk({ bit: BLOCK_BITS[block], opened: start, closed: false, scan, visit: visit as OpenBlock['visit'] });
  }

  /** Passes the opening brace of the keyword just read. */
  enter(): void {
    const { position, start } = this;
    const token = this.nextToken();
    if (token === OPEN) return;
    if (token !== END) this.report.warn('UNBALANCED', start, 'The opening brace of this block is missing.');
    this.position = position;
  }

  /** Ends the open block, which lacks its closing brace, before the keyword just read. */
  leave(): void {
    const block = this.open[this.open.length - 1];
    block.closed = true;
    this.closeHere(block.opened);
  }

  private walk(block: OpenBlock): void {
    const isFile = block.bit === BLOCK_BITS.file;
    this.open.push(block);
    while (!block.closed) {
      if (block.scan && this.fast) block.scan(this.fast);
      const token = this.nextToken();
      const { entry } = this;
      if (token === STAR) {
        if (entry === undefined) continue;
        if (entry.blocks & block.bit) block.visit(entry.keyword);
        else this.visitMisplaced(entry);
      } else if (token === OPEN) {
        this.skipBlock();
      } else if (token === CLOSE && isFile) {
        this.report.warn('UNBALANCED', this.start, 'This brace closes nothing.');
      } else {
        if (token === END && !isFile) this.endEarly();
        break;
      }
      this.tellProgress(this.position);
    }
    this.open.pop();
  }

  /** Deals with a keyword that is not the open block's. */
  private visitMisplaced({ keyword, blocks }: Entry): void {
    if (keyword === 'COMMENT') return;
    const owner = this.open.findLast(({ bit }) => bit & blocks);
    if (!owner) this.report.warn('MISPLACED', this.start, `*${keyword} does not belong here, and was skipped.`);
    // Where every brace has a partner, an exporter has only put the keyword a level too deep.
    else if (!(blocks & BLOCK_BITS.file) && this.isBalanced()) owner.visit(keyword);
    else this.leave();
  }

  /** Steps back, so that the keyword just read is read again in the block outside. */
  private closeHere(opened: number): void {
    const next = `*${this.entry?.keyword}`;
    this.report.warn('UNBALANCED', opened, `This block is never closed. It was closed before the next ${next}.`);
    this.position = this.start;
  }

  /** Whether the file closes as many blocks as it opens. Only faulty files pay for the count, and once. */
  isBalanced(): boolean {
    if (this.balanced !== undefined) return this.balanced;
    const { position, start, entry } = this;
    let depth = 0;
    this.position = 0;
    for (let token = this.nextToken(); token !== END; token = this.nextToken()) {
      if (token !== STAR) depth += token === OPEN ? 1 : -1;
    }
    Object.assign(this, { position, start, entry });
    return (this.balanced = depth <= 0);
  }

  /** Skips an unknown block. One that never ends is taken to stop at the next object. */
  private skipBlock(): void {
    const { position, start } = this;
    for (let depth = 1; depth > 0;) {
      const token = this.nextToken();
      if (token === OPEN) this.report.limit('nesting', this.open.length + ++depth - 1, this.start);
      else if (token === CLOSE) depth--;
      else if (token === STAR) {
        if (this.sawEndlessBlock && this.isAtTopLevelKeyword()) return this.closeHere(start);
      } else if (this.sawEndlessBlock) return this.endEarly();
      else {
        this.sawEndlessBlock = true;
        this.position = position;
        depth = 1;
      }
    }
  }

  private isAtTopLevelKeyword(): boolean {
    const { entry } = this;
    return entry !== undefined && (entry.blocks & BLOCK_BITS.file) !== 0 && entry.keyword !== 'COMMENT';
  }

  private endEarly(): void {
    const text = 'The file ends inside a block, so it may be cut short. What came before was kept.';
    if (!this.truncated) this.report.warn('TRUNCATED', Math.max(0, this.bytes.length - 1), text);
    this.truncated = true;
  }

  private tellProgress(position: number): void {
    if (position <= this.nextProgress) return;
    this.nextProgress = position + PROGRESS_STEP;
    this.onProgress?.(Math.min(1, position / this.bytes.length));
  }

  /** Moves past the next brace or keyword, skipping values that nobody read. */
  private nextToken(): number {
    const { bytes } = this;
    const end = bytes.length;
    for (let at = this.position; at < end; at++) {
      const byte = bytes[at];
      if (byte === STAR) {
        const start = at++;
        let hash = 0;
        for (let letter = 0; at < end && (letter = KEYWORD_BYTES[bytes[at]]) !== 0; at++) hash = hashByte(hash, letter);
        this.entry = findKeyword(hash, at - start - 1);
        this.start = start;
        this.position = at;
        return STAR;
      }
      if (byte === QUOTE) at = this.endOfString(at + 1);
      else if (byte === OPEN || byte === CLOSE) {
        this.start = at;
        this.position = at + 1;
        return byte;
      }
    }
    this.position = end;
    return END;
  }
}
