import { EngineError, type ErrorCode } from '@engine/math';
import type { Warning } from '../scene/types';
import { LIMITS } from './limits';

const MAX_WARNINGS_OF_A_KIND = 10;
const LINE_FEED = 10;
const RETURN = 13;

interface Note {
  code: string;
  offset: number;
  text: string;
}

/** Collects a file's warnings and words its errors. Places are byte offsets: lines are counted only when needed. */
export class Report {
  private readonly notes: Note[] = [];
  private readonly counts = new Map<string, number>();
  private readonly used = { nodes: 0, materials: 0, computedKeys: 0, clipTracks: 0 };
  private counted = 0;
  private line = 1;

  /** @param text The file, unless it is binary and has no lines. */
  constructor(private readonly text?: Uint8Array) {}

  warn(code: string, offset: number, text: string): void {
    const count = (this.counts.get(code) ?? 0) + 1;
    this.counts.set(code, count);
    if (count <= MAX_WARNINGS_OF_A_KIND + 1) this.notes.push({ code, offset, text });
  }

  error(code: ErrorCode, offset: number, text: string): EngineError {
    return new EngineError(code, this.describe({ code, offset, text }).message);
  }

  /** Throws when `count` of something is more than the limit on it. */
  limit(name: keyof typeof LIMITS, count: number, offset: number): void {
    if (count <= LIMITS[name]) return;
    const cause = `The file passes LIMITS.${name}, which is ${LIMITS[name]}.`;
    throw this.error('LIMIT_EXCEEDED', offset, `${cause} Export it in smaller pieces, or check it for damage.`);
  }

  /** Counts towards a limit on the whole file. */
  addToTotal(name: keyof Report['used'], count: number, offset: number): void {
    this.limit(name, (this.used[name] += count), offset);
  }

  finish(): Warning[] {
    const seen = new Map<string, number>();
    for (const note of this.notes) {
      seen.set(note.code, (seen.get(note.code) ?? 0) + 1);
      const more = (this.counts.get(note.code) ?? 0) - MAX_WARNINGS_OF_A_KIND - 1;
      if (more > 0 && seen.get(note.code) === MAX_WARNINGS_OF_A_KIND + 1) note.text += ` (${more} more like this.)`;
    }
    return this.notes.sort((a, b) => a.offset - b.offset).map((note) => this.describe(note));
  }

  private describe({ code, offset, text }: Note): Warning {
    if (!this.text) return { code, line: 0, message: `Byte ${offset}: ${text}` };
    const line = this.lineAt(this.text, offset);
    return { code, line, message: `Line ${line}: ${text}` };
  }

  /** Goes on from the last offset, where it can. */
  private lineAt(text: Uint8Array, offset: number): number {
    if (offset < this.counted) [this.counted, this.line] = [0, 1];
    let line = this.line;
    for (let i = this.counted; i < offset; i++) {
      if (text[i] === LINE_FEED) line++;
      else if (text[i] === RETURN && text[i + 1] !== LINE_FEED && text[i + 1] !== RETURN) line++;
      // A run of returns before one line feed is a line end that was converted twice.
      else if (text[i] === RETURN && text[i + 1] === RETURN && text[i + 2] !== LINE_FEED) line++;
    }
    this.counted = offset;
    return (this.line = line);
  }
}

/** Text from a file as it may stand in a message: short, and with nothing that a terminal would obey. */
export function quote(text: string): string {
  return `"${(text.length > 80 ? `${text.slice(0, 80)}…` : text).replace(/\p{Cc}/gu, '?')}"`;
}
