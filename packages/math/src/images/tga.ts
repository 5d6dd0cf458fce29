import { TGA_HEADER } from './image-type';
import { checkImageSize, undecodable, type Pixels } from './pixels';

export async function decodeTga(bytes: Uint8Array): Promise<Pixels> {
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  checkImageSize(header.getUint16(TGA_HEADER.width, true), header.getUint16(TGA_HEADER.height, true));
  const codec = await import('@lunapaint/tga-codec');
  try {
    return (await codec.decodeTga(bytes, { detectAmbiguousAlphaChannel: true })).image;
  } catch (cause) {
    throw undecodable('it is damaged or cut short', cause);
  }
}
