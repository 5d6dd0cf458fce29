import type { MaterialData } from '../scene/material';
import type { MeshData, MeshPart } from '../scene/types';

/** The material of each triangle. */
export interface FaceMaterials {
  /** A number for each triangle, which `materialOf` resolves. */
  materialIds: Int32Array;
  materialOf: (id: number) => MaterialData | undefined;
}

export function createPart(start: number, count: number, material: MaterialData | undefined): MeshPart {
  return material ? { start, count, material } : { start, count };
}

function endOfRun(values: Int32Array, from: number): number {
  let to = from;
  while (to < values.length && values[to] === values[from]) to++;
  return to;
}

/** Keeps the file's order within a part. Parts come in the order in which their materials are first used. */
export function sortByMaterial(
  indices: Uint32Array,
  { materialIds, materialOf }: FaceMaterials,
): Pick<MeshData, 'indices' | 'parts'> {
  const byMaterial = new Map<MaterialData | undefined, MeshPart>();
  const partOf = (id: number): MeshPart => {
    const material = materialOf(id);
    const part = byMaterial.get(material) ?? createPart(0, 0, material);
    byMaterial.set(material, part);
    return part;
  };
  const forEachRun = (visit: (part: MeshPart, from: number, to: number) => void): void => {
    for (let from = 0, to = 0; from < materialIds.length; from = to) {
      to = endOfRun(materialIds, from);
      visit(partOf(materialIds[from]), from * 3, to * 3);
    }
  };
  forEachRun((part, from, to) => (part.count += to - from));
  const parts = [...byMaterial.values()];
  if (parts.length === 1) return { indices, parts };
  let start = 0;
  for (const part of parts) {
    part.start = start;
    start += part.count;
    part.count = 0;
  }
  const sorted = new Uint32Array(indices.length);
  forEachRun((part, from, to) => {
    for (let i = from; i < to; i++) sorted[part.start + part.count++] = indices[i];
  });
  return { indices: sorted, parts };
}
