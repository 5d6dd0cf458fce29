import { EngineError } from '@engine/math';
import { quote, type Report } from './report';

/** Decodes the bytes of one name or path, found at `offset`. */
export type NameDecoder = (bytes: Uint8Array, offset: number) => string;

/** Longer than any path. The rest of a longer name is damage, and could be more than a string holds. */
const MAX_NAME_BYTES = 4096;

export function openCodePage(encoding = 'windows-1252'): TextDecoder {
  try {
    return new TextDecoder(encoding);
  } catch {
    const remedy = "Use a TextDecoder label such as 'euc-kr', 'shift_jis', 'gbk' or 'windows-1251'.";
    throw new EngineError('BAD_ARGUMENT', `The encoding ${quote(String(encoding))} is unknown. ${remedy}`);
  }
}

/** Names are decoded one by one, as a file edited by hand can mix UTF-8 with a code page. */
export function createNameDecoder(encoding: string | undefined, report: Report): NameDecoder {
  const utf8 = new TextDecoder('utf-8', { fatal: true });
  const codePage = openCodePage(encoding);
  let needsWarning = encoding === undefined;
  return (whole, offset) => {
    const bytes = whole.length > MAX_NAME_BYTES ? whole.subarray(0, MAX_NAME_BYTES) : whole;
    try {
      return utf8.decode(bytes);
    } catch {
      // Unless it streams, Node 20 takes windows-1252 for Latin-1.
      const name = codePage.decode(bytes, { stream: true }) + codePage.decode();
      const remedy = 'If it looks wrong, pass the code page as the encoding option.';
      if (needsWarning) report.warn('ENCODING', offset, `${quote(name)} was read as windows-1252. ${remedy}`);
      needsWarning = false;
      return name;
    }
  };
}
