// Every saved file has the same header, so that a truncated, damaged, foreign or newer file is told apart in one place,
// before any package reads the content. Users keep these files, so the offsets below can never change.
import { deflateSync, inflateSync } from 'fflate';
import { EngineError } from '../engine-error';
import { crc32 } from './crc32';
import { MAX_PAYLOAD_BYTES, readPayload, writePayload, type FileArray, type FileContent } from './payload';

/** Names a format. */
export interface FileFormat {
  /** One to eight lower-case letters or digits, such as `bsp`. */
  kind: string;
  /** The version that is written, and the newest that is read. It counts from 1. */
  version: number;
}

/** How {@link packFile} stores the content. */
export interface PackOptions {
  /** Deflates the content. @defaultValue false */
  compress?: boolean;
}

/** What {@link unpackFile} found. */
export interface UnpackedFile<Meta = unknown, Arrays = Record<string, FileArray>> extends FileContent<Meta, Arrays> {
  /** The version that the file was written in, for migrating an older one. */
  version: number;
}

// Offsets in the header. Its numbers are little-endian, and the checksum covers every byte after itself.
const MAGIC = [0x89, 0x45, 0x4e, 0x47];
const CHECKSUM = 4;
const KIND = 8;
const VERSION = 16;
const FILE_LENGTH = 20;
const PAYLOAD_LENGTH = 24;
const COMPRESSION = 28;
const HEADER_BYTES = 32;

const STORED = 0;
const DEFLATED = 1;
/** Deflate cannot shrink anything further than this, so a header that claims more is refused before allocating. */
const BEST_DEFLATE_RATIO = 1032;

/**
 * Puts typed arrays and JSON into the envelope that all `@engine` files share.
 * @example const bytes = packFile({ kind: 'terrain', version: 1 }, { meta: { width }, arrays: { heights } });
 */
export function packFile(format: FileFormat, content: FileContent, options: PackOptions = {}): Uint8Array<ArrayBuffer> {
  const { kind, version } = format;
  const { compress = false } = options;
  if (!/^[a-z0-9]{1,8}$/.test(kind) || version >>> 0 !== version || version < 1) {
    throw new EngineError(
      'BAD_OPTION',
      `"${kind}" version ${version} names no format. Give 1 to 8 lower-case letters or digits, and a version from 1.`,
    );
  }
  let bytes = writePayload(content, HEADER_BYTES);
  const payloadLength = bytes.length - HEADER_BYTES;
  if (compress) {
    const deflated = deflateSync(bytes.subarray(HEADER_BYTES));
    bytes = new Uint8Array(HEADER_BYTES + deflated.length);
    bytes.set(deflated, HEADER_BYTES);
  }
  const header = new DataView(bytes.buffer);
  bytes.set(MAGIC);
  bytes.set(new TextEncoder().encode(kind), KIND);
  header.setUint32(VERSION, version, true);
  header.setUint32(FILE_LENGTH, bytes.length, true);
  header.setUint32(PAYLOAD_LENGTH, payloadLength, true);
  header.setUint32(COMPRESSION, compress ? DEFLATED : STORED, true);
  header.setUint32(CHECKSUM, crc32(bytes.subarray(KIND)), true);
  return bytes;
}

/**
 * Opens what {@link packFile} wrote, in that version or an older one. Throws `FILE_FOREIGN`, `FILE_TRUNCATED`,
 * `FILE_DAMAGED` or `FILE_TOO_NEW`. The type arguments are the caller's word: what the arrays mean is not checked.
 */
export function unpackFile<Meta = unknown, Arrays = Record<string, FileArray>>(
  format: FileFormat,
  file: Uint8Array | ArrayBuffer,
): UnpackedFile<Meta, Arrays> {
  const bytes = checkIntact(format, file);
  const header = new DataView(bytes.buffer, bytes.byteOffset, HEADER_BYTES);
  const kind = String.fromCharCode(...bytes.subarray(KIND, VERSION).filter(Boolean));
  if (kind !== format.kind) {
    throw new EngineError('FILE_FOREIGN', `This is a ${kind} file, not a ${format.kind} file. Use its own loader.`);
  }
  const version = header.getUint32(VERSION, true);
  const compression = header.getUint32(COMPRESSION, true);
  if (version > format.version || compression > DEFLATED) {
    throw new EngineError(
      'FILE_TOO_NEW',
      `A newer release wrote this ${kind} file, in version ${version}, and this one reads up to ${format.version}. ` +
        'Update the package.',
    );
  }
  try {
    const stored = bytes.subarray(HEADER_BYTES);
    const payload = compression === DEFLATED ? inflate(stored, header.getUint32(PAYLOAD_LENGTH, true)) : stored;
    return { ...(readPayload(payload) as FileContent<Meta, Arrays>), version };
  } catch (cause) {
    throw damaged(format, 'its content does not match its index', { cause });
  }
}

function inflate(deflated: Uint8Array, length: number): Uint8Array {
  if (length > Math.min(MAX_PAYLOAD_BYTES, deflated.length * BEST_DEFLATE_RATIO)) {
    throw new RangeError(`${deflated.length} bytes cannot inflate to ${length}`);
  }
  return inflateSync(deflated, { out: new Uint8Array(length) });
}

function checkIntact(format: FileFormat, file: Uint8Array | ArrayBuffer): Uint8Array {
  const { kind } = format;
  if (typeof file?.byteLength !== 'number') {
    throw new EngineError('FILE_FOREIGN', `A ${kind} file was expected as bytes. Give a Uint8Array or an ArrayBuffer.`);
  }
  const bytes = ArrayBuffer.isView(file)
    ? new Uint8Array(file.buffer, file.byteOffset, file.byteLength)
    : new Uint8Array(file);
  if (bytes.subarray(0, MAGIC.length).some((byte, i) => byte !== MAGIC[i])) {
    const remedy =
      bytes[0] === 0x3c ? 'It looks like a web page: check the URL.' : 'Check the path, and read it as binary.';
    throw new EngineError('FILE_FOREIGN', `This is not a ${kind} file. ${remedy}`);
  }
  const header = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const length = bytes.length < HEADER_BYTES ? Infinity : header.getUint32(FILE_LENGTH, true);
  if (bytes.length < length) {
    const whole = length === Infinity ? '' : ` of its ${length}`;
    throw new EngineError(
      'FILE_TRUNCATED',
      `The ${kind} file ends after ${bytes.length}${whole} bytes. Copy or download it again.`,
    );
  }
  if (bytes.length > length) throw damaged(format, `it has ${bytes.length} bytes, and its header says ${length}`);
  if (crc32(bytes.subarray(KIND)) !== header.getUint32(CHECKSUM, true)) throw damaged(format, 'its checksum is wrong');
  return bytes;
}

function damaged({ kind }: FileFormat, reason: string, options?: ErrorOptions): EngineError {
  return new EngineError(
    'FILE_DAMAGED',
    `The ${kind} file is damaged: ${reason}. Restore it or make it again.`,
    options,
  );
}
