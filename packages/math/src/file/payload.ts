// The payload: the length of a JSON index, the index, then each array's bytes. Every part starts on a multiple of 8.
import { EngineError } from '../engine-error';

/** The typed arrays that a file can hold. */
export type FileArray =
  Int8Array | Uint8Array | Int16Array | Uint16Array | Int32Array | Uint32Array | Float32Array | Float64Array;

/** What a file holds. */
export interface FileContent<Meta = unknown, Arrays = Record<string, FileArray>> {
  /** Anything that JSON can hold. What it would lose, such as NaN, Infinity or a Map, is refused. */
  meta: Meta;
  /** Typed arrays by name. */
  arrays: Arrays;
  /** For a baked file, the hash of what it was made from. */
  sourceHash?: string;
}

const TYPES = {
  i8: Int8Array,
  u8: Uint8Array,
  i16: Int16Array,
  u16: Uint16Array,
  i32: Int32Array,
  u32: Uint32Array,
  f32: Float32Array,
  f64: Float64Array,
};
type TypeName = keyof typeof TYPES;
type IndexEntry = [name: string, type: TypeName, length: number];

/** The most bytes that a file's content may take, unpacked. */
export const MAX_PAYLOAD_BYTES = 2 ** 31 - 64;

const align = (offset: number): number => Math.ceil(offset / 8) * 8;

function typeOf(name: string, array: FileArray): TypeName {
  // By tag and not by instanceof, since an array may come from another realm.
  const type = (Object.keys(TYPES) as TypeName[]).find((key) => TYPES[key].name === array?.[Symbol.toStringTag]);
  if (type) return type;
  throw new EngineError('BAD_OPTION', `"${name}" is not a typed array that a file can hold. Put it in meta.`);
}

/** JSON would quietly turn these into `null` or a plain object, and the file would open as something else. */
function refuseLoss(key: string, value: unknown): unknown {
  const isLost =
    typeof value === 'number'
      ? !Number.isFinite(value)
      : typeof value === 'bigint' || (typeof value === 'object' && value !== null && Symbol.toStringTag in value);
  if (!isLost) return value;
  const what = typeof value === 'object' ? Object.prototype.toString.call(value) : String(value);
  throw new EngineError(
    'BAD_OPTION',
    `"${key}" in meta is ${what}, which JSON cannot hold. Put it in arrays, or give finite numbers and plain objects.`,
  );
}

/** Lays the content out after `headerBytes` spare bytes. */
export function writePayload({ meta, arrays, sourceHash }: FileContent, headerBytes: number): Uint8Array<ArrayBuffer> {
  const named = Object.entries(arrays);
  const entries = named.map(([name, array]): IndexEntry => [name, typeOf(name, array), array.length]);
  const index = new TextEncoder().encode(JSON.stringify({ meta, sourceHash, arrays: entries }, refuseLoss));
  const size = named.reduce((end, [, array]) => align(end) + array.byteLength, 4 + index.length);
  if (size > MAX_PAYLOAD_BYTES) {
    throw new EngineError(
      'FILE_TOO_LARGE',
      `The content takes ${size} bytes, and a file holds 2 GiB. Save it in parts.`,
    );
  }
  const bytes = new Uint8Array(headerBytes + size);
  new DataView(bytes.buffer).setUint32(headerBytes, index.length, true);
  bytes.set(index, headerBytes + 4);
  let end = 4 + index.length;
  for (const [, array] of named) {
    bytes.set(new Uint8Array(array.buffer, array.byteOffset, array.byteLength), headerBytes + align(end));
    end = align(end) + array.byteLength;
  }
  return bytes;
}

/** Reads the content back, each array into a buffer of its own. Throws plain errors where the layout is wrong. */
export function readPayload(bytes: Uint8Array): FileContent {
  let end = 4 + new DataView(bytes.buffer, bytes.byteOffset, bytes.length).getUint32(0, true);
  const index = JSON.parse(new TextDecoder().decode(bytes.subarray(4, end)));
  const arrays = (index.arrays as IndexEntry[]).map(([name, type, length]): [string, FileArray] => {
    const start = align(end);
    end = start + length * TYPES[type].BYTES_PER_ELEMENT;
    if (!(end >= start && end <= bytes.length)) throw new RangeError(`"${name}" runs past the end`);
    const array = new TYPES[type](length);
    new Uint8Array(array.buffer).set(bytes.subarray(start, end));
    return [name, array];
  });
  return { meta: index.meta, sourceHash: index.sourceHash, arrays: Object.fromEntries(arrays) };
}
