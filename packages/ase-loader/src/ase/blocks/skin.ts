// 3ds Max exports no skins; three families of patched exporters do.
import type { AseReader } from '../text/reader';
import { CLOSE, QUOTE, STAR } from '../text/values';
import { toIndex } from '../../read/rows';
import type { SkinBlock } from '../../read/skin';

/** An object, or a stand-in for one where weights are to be dropped. */
export interface SkinOwner {
  skin?: SkinBlock;
}

function createSkinBlock(offset: number): SkinBlock {
  return { offset, bones: new Map(), influences: [] };
}

/** Reads `*BONE_LIST` and `*MESH_WVERTEXS`, or the `*MESH_WEIGHTS` of another family. */
export function readSkinPart(
  reader: AseReader,
  keyword: 'BONE_LIST' | 'MESH_WVERTEXS' | 'MESH_WEIGHTS',
  owner: SkinOwner,
): void {
  const skin = (owner.skin ??= createSkinBlock(reader.start));
  if (keyword === 'BONE_LIST') return readBones(reader, skin);
  if (keyword === 'MESH_WVERTEXS') return readWeights(reader, skin);
  reader.block('skin', (inner) => {
    if (inner === 'MESH_BONE_LIST') readBones(reader, skin);
    else if (inner === 'MESH_BONE_VERTEX_LIST') readWeights(reader, skin);
  });
}

function readBones(reader: AseReader, { bones }: SkinBlock): void {
  reader.block('bones', (keyword) => {
    reader.report.limit('joints', bones.size + 1, reader.start);
    const bone = reader.number(bones.size);
    if (keyword === 'BONE') reader.block('bone', () => bones.set(bone, reader.name()));
    else bones.set(bone, reader.name());
  });
}

function readWeights(reader: AseReader, { influences }: SkinBlock): void {
  const { values } = reader;
  reader.block('weights', (keyword) => {
    const vertex = toIndex(reader.number(-1));
    const readPairs = (): void => {
      while (reader.someNumbers(2) === 2) influences.push(vertex, values[0], values[1]);
    };
    if (keyword === 'MESH_WEIGHT') return reader.block('weight', readPairs);
    // The vertex's position comes again before its weights.
    reader.numbers(3);
    readPairs();
  });
}

/**
 * Reads `*MESH_SOFTSKINVERTS`, which has no keywords: a mesh's name, its vertex count, and for each vertex a count
 * and that many pairs of a quoted bone and a weight.
 */
export function readSoftSkins(reader: AseReader, skins: Map<string, SkinBlock>): void {
  reader.enter();
  for (let next = reader.peek(); next !== -1 && next !== STAR && next !== CLOSE; next = reader.peek()) {
    const skin = createSkinBlock(reader.position);
    const numbers = new Map<string, number>();
    skins.set(reader.name(), skin);
    reader.report.limit('nodes', skins.size, skin.offset);
    if (reader.someNumbers(1) === 0) break;
    const vertices = reader.values[0];
    for (let vertex = 0; vertex < vertices && reader.someNumbers(1) === 1; vertex++) {
      for (let left = reader.values[0]; left > 0 && reader.peek() === QUOTE; left--) {
        const name = reader.listedName();
        const bone = numbers.get(name) ?? numbers.size;
        reader.report.limit('joints', numbers.set(name, bone).size, reader.position);
        skin.bones.set(bone, name);
        skin.influences.push(vertex, bone, reader.number());
      }
    }
  }
  if (reader.peek() === CLOSE) reader.position++;
}
