// glTF-Transform trusts the sizes that a file declares. It would allocate whatever is asked, and read an accessor that
// overruns its view from the bytes that happen to follow. So they are checked first.
import type { GLTF, JSONDocument } from '@gltf-transform/core';
import { EngineError } from '../../engine-error';
import { importCore, MESHOPT } from './extensions';

interface PackedView extends GLTF.IBufferView {
  count: number;
  byteStride: number;
}

const MAX_DECODED_BYTES = 2 ** 30;

/** Refuses a file that declares more data than may be allocated. */
export async function checkDeclaredSizes(json: GLTF.IGLTF, maxVertices: number): Promise<void> {
  const { accessors = [], bufferViews = [] } = json;
  const sizeOf = await elementSizer();
  let bytes = 0;
  for (const accessor of accessors) {
    const { count } = accessor;
    if (!isSize(count) || !isSize(accessor.sparse?.count ?? 0)) throw new Error('an accessor has no count');
    if (count > maxVertices && count > 2 ** 16) {
      throw new EngineError(
        'LEVEL_TOO_LARGE',
        `It declares over ${maxVertices} vertices. Simplify it, or raise maxTriangles.`,
      );
    }
    bytes += (count + (accessor.sparse?.count ?? 0)) * sizeOf(accessor);
  }
  for (const view of bufferViews) {
    const packed = packingOf(view);
    if (packed) bytes += Math.abs(packed.count * packed.byteStride);
  }
  for (const { bufferView = -1 } of json.images ?? []) bytes += Math.abs(bufferViews[bufferView]?.byteLength ?? 0);
  if (!(bytes <= MAX_DECODED_BYTES))
    throw new EngineError('LEVEL_TOO_LARGE', 'It declares over 1 GiB of data. Simplify it.');
}

/** Checks that each view lies within its buffer, and each accessor within its view. */
export async function checkRanges({ json, resources }: JSONDocument): Promise<void> {
  const { accessors = [], bufferViews = [], buffers = [] } = json;
  const viewLengths = bufferViews.map((view, index) => {
    const packed = packingOf(view);
    const { buffer, byteOffset = 0, byteLength } = packed ?? view;
    if (!fits(byteOffset, byteLength, resources[buffers[buffer]?.uri ?? '']?.length)) {
      throw new Error(`buffer view ${index} reaches outside its buffer`);
    }
    return packed ? packed.count * packed.byteStride : byteLength;
  });
  const sizeOf = await elementSizer();
  accessors.forEach((accessor, index) => {
    const check = (part: { bufferView?: number; byteOffset?: number }, count: number, size: number): void => {
      if (part.bufferView === undefined || count === 0) return;
      const stride = bufferViews[part.bufferView]?.byteStride ?? size;
      if (stride >= size && fits(part.byteOffset ?? 0, stride * (count - 1) + size, viewLengths[part.bufferView]))
        return;
      throw new Error(`accessor ${index} reaches outside its buffer view`);
    };
    check(accessor, accessor.count, sizeOf(accessor));
    const { sparse } = accessor;
    if (!sparse) return;
    check(sparse.values, sparse.count, sizeOf(accessor));
    check(sparse.indices, sparse.count, sizeOf({ type: 'SCALAR', componentType: sparse.indices.componentType }));
  });
}

/** Gives the function that says how many bytes one element of an accessor takes. */
async function elementSizer(): Promise<(accessor: Pick<GLTF.IAccessor, 'type' | 'componentType'>) => number> {
  const { Accessor } = await importCore();
  return ({ type, componentType }) => Accessor.getElementSize(type) * Accessor.getComponentSize(componentType);
}

function packingOf(view: GLTF.IBufferView): PackedView | undefined {
  return view.extensions?.[MESHOPT] as PackedView | undefined;
}

function isSize(value: number): boolean {
  return Number.isInteger(value) && value >= 0;
}

function fits(offset: number, length: number, available: number): boolean {
  return isSize(offset) && isSize(length) && offset + length <= available;
}
