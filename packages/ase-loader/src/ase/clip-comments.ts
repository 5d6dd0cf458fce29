import type { ClipSource } from '../animation/clips';

// The format has no named clips. The writer lays clips end to end and names each in a comment, which other readers skip.
const PATTERN = /^Clip (-?[\d.]{1,20}) (-?[\d.]{1,20}) (loop|once) (.*)$/;

export function formatClipComment(name: string, from: string, to: string, loop: boolean): string {
  return `Clip ${from} ${to} ${loop ? 'loop' : 'once'} ${name}`;
}

export function parseClipComment(comment: string): (ClipSource & { name: string }) | undefined {
  const match = PATTERN.exec(comment);
  return match
    ? { from: Number(match[1]), to: Number(match[2]), loop: match[3] === 'loop', name: match[4] }
    : undefined;
}
