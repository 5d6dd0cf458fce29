import { EngineError } from '../engine-error';
import { checkImageSize, undecodable, type Pixels } from './pixels';

/** The parts of Basis Universal's transcoder that are used here. */
interface Transcoder {
  initializeBasis(): void;
  KTX2File: new (bytes: Uint8Array) => Ktx2File;
}

interface Ktx2File {
  isValid(): boolean;
  isHDR(): boolean;
  startTranscoding(): number;
  transcodeImage(into: Uint8Array, ...levelLayerFaceFormatAndChannels: number[]): number;
  close(): void;
  delete(): void;
}

/** Where a KTX2 file's header holds these. */
const HEADER = { format: 12, width: 20, height: 24, levels: 40, length: 80 };
/** The header names no graphics card's format where the file holds Basis Universal data. */
const BASIS_FORMAT = 0;
/** The transcoder's number for plain red, green, blue and alpha bytes. */
const RGBA = 13;

/** Held weakly, since its memory never shrinks after a large image. */
let recentTranscoder: WeakRef<Transcoder> | undefined;

async function startTranscoder(): Promise<Transcoder> {
  try {
    const { createBasisTranscoder } = await import('../generated/basis');
    const transcoder = (await createBasisTranscoder()) as Transcoder;
    transcoder.initializeBasis();
    recentTranscoder = new WeakRef(transcoder);
    return transcoder;
  } catch (cause) {
    const message = 'The decoder of KTX2 images could not start. Check the connection, and that WebAssembly may run.';
    throw new EngineError('NO_WEBASSEMBLY', message, { cause });
  }
}

/** Decodes the smallest of the file's sizes that is at least as large as is wanted. */
export async function decodeKtx2(bytes: Uint8Array, wantedSide: number): Promise<Pixels> {
  if (bytes.length < HEADER.length) throw undecodable('it is cut short');
  const header = new DataView(bytes.buffer, bytes.byteOffset);
  if (header.getUint32(HEADER.format, true) !== BASIS_FORMAT) {
    throw undecodable('it is KTX2, but not of the Basis Universal kind that glTF asks for');
  }
  let width = header.getUint32(HEADER.width, true);
  let height = header.getUint32(HEADER.height, true);
  checkImageSize(width, height);
  let level = 0;
  const lastLevel = header.getUint32(HEADER.levels, true) - 1;
  for (; level < lastLevel && Math.min(width, height) >> 1 >= wantedSide; level++) {
    width >>= 1;
    height >>= 1;
  }
  const transcoder = recentTranscoder?.deref() ?? (await startTranscoder());
  const data = new Uint8Array(4 * width * height);
  const fault = transcode(transcoder, bytes, level, data);
  if (fault) throw undecodable(fault);
  return { width, height, data };
}

/** Fills `into`, or says what is wrong with the file. */
function transcode({ KTX2File }: Transcoder, bytes: Uint8Array, level: number, into: Uint8Array): string | undefined {
  const damaged = 'it is damaged or cut short';
  try {
    // It calls the constructor of what it is given, which makes Node warn if that is a Buffer.
    const file = new KTX2File(new Uint8Array(bytes.buffer, bytes.byteOffset, bytes.length));
    const isValid = file.isValid();
    const isHdr = isValid && file.isHDR();
    const isDone =
      isValid && !isHdr && file.startTranscoding() && file.transcodeImage(into, level, 0, 0, RGBA, 0, -1, -1);
    file.close();
    file.delete();
    if (isHdr) return 'it is KTX2 with a high dynamic range';
    return isDone ? undefined : damaged;
  } catch {
    // A transcoder that stopped half way is not used again.
    recentTranscoder = undefined;
    return damaged;
  }
}
