export const LONGEST_NAME = 16;

/** A name fit to show to others: short, on one line, and with nothing that reorders the text round it. It is still plain text, not HTML. */
export function cleanName(name: unknown): string {
  const text = typeof name === 'string' ? name.slice(0, 256) : '';
  const visible = text
    .replace(/\s+/g, ' ')
    .replace(/[\p{Cc}\p{Cs}\p{Bidi_Control}\u200b]/gu, '')
    .trim();
  return [...visible].slice(0, LONGEST_NAME).join('').trim() || 'Player';
}
