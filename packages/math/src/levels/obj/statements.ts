// The lines, words and numbers of OBJ and MTL files, which share one syntax.
import { clamp } from '../../algebra/scalar';

export const MAX_FACE_CORNERS = 10_000;
const NAMING = /^\s*(usemtl|newmtl|mtllib|map_\w+|o|g)\s/i;

/** Accepts a decimal comma, a comma left between numbers, and a typographic minus. NaN for anything else. */
export function toNumber(word: string | undefined): number {
  const plain = Number(word);
  const value = Number.isNaN(plain)
    ? Number(word?.replace(/[,;]$/, '').replace(',', '.').replace('\u2212', '-') || NaN)
    : plain;
  return Number.isFinite(Math.fround(value)) ? value : NaN;
}

/** Colours in these files are as the screen shows them, and ours are linear. */
export function toLinear(part: number): number {
  const held = clamp(part, 0, 1);
  return held <= 0.04045 ? held / 12.92 : ((held + 0.055) / 1.055) ** 2.4;
}

/** Calls `visit` with the words of each statement, and the line that it starts on. */
export function forEachStatement(text: string, visit: (words: string[], line: number) => void): void {
  const end = text.indexOf('\x1a'); // The end-of-file byte of DOS.
  const lines = (end < 0 ? text : text.slice(0, end)).split(/\r{0,2}\n|\r/);
  for (let i = 0; i < lines.length; i++) {
    const line = i + 1;
    let words = wordsOf(lines[i]);
    // Only lists of numbers run on: a name or a path may well end in a backslash.
    while (/^(f|v[tn]?)$/i.test(words[0]) && words[words.length - 1].endsWith('\\') && i + 1 < lines.length) {
      const last = (words.pop() as string).slice(0, -1);
      words = [...words, last, ...wordsOf(lines[++i])].filter(Boolean);
      if (words.length > MAX_FACE_CORNERS + 1) break;
    }
    visit(words, line);
  }
}

function wordsOf(line: string): string[] {
  // 3ds Max calls its materials "Material #25", so in a name only a # that stands alone starts a comment.
  const comment = line.includes('#') ? line.search(NAMING.test(line) ? /\s#(\s|$)/ : /(^|\s)#/) : -1;
  return (comment < 0 ? line : line.slice(0, comment)).trim().split(/\s+/);
}
