import { decodeText } from '../../file/text';

/** The text of a level file, without the zeros that padding, or UTF-16 with no byte order mark, leaves in it. */
export function readText(bytes: Uint8Array): string {
  return decodeText(bytes).replaceAll('\0', '');
}
