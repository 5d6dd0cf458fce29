import { inflateSync } from 'fflate';
import { checkSize } from '../read/input';
import { Report } from '../read/report';

const WINDOW_BYTES = 32_768;
/** Deflate cannot shrink anything further, so a block that claims more is damaged. */
const BEST_RATIO = 1032;

/** Unpacks the blocks that follow the header and the total size. Each may refer back to those before it. */
export function unpack(bytes: Uint8Array, headerBytes: number): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const damaged = (offset: number): Error =>
    new Report().error(
      'DAMAGED',
      offset,
      'A compressed block is damaged or cut short. Export or download the file again.',
    );
  const forEachBlock = (visit: (data: Uint8Array, size: number, offset: number) => void): void => {
    for (let at = headerBytes + 4; at + 6 <= bytes.length;) {
      const size = view.getUint16(at, true);
      const end = at + 4 + view.getUint16(at + 2, true);
      const isSigned = bytes[at + 4] === 0x43 && bytes[at + 5] === 0x4b;
      if (!isSigned || end > bytes.length || end <= at + 6 || size > (end - at) * BEST_RATIO) throw damaged(at);
      visit(bytes.subarray(at + 6, end), size, at);
      at = end;
    }
  };
  let total = 0;
  forEachBlock((_, size) => checkSize((total += size)));
  const out = new Uint8Array(total);
  let length = 0;
  forEachBlock((data, size, offset) => {
    const dictionary = out.subarray(Math.max(0, length - WINDOW_BYTES), length);
    try {
      out.set(inflateSync(data, { dictionary, out: new Uint8Array(size) }), length);
    } catch {
      throw damaged(offset);
    }
    length += size;
  });
  return out;
}
