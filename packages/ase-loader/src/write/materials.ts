import { MAP_SLOTS } from '../ase/text/grammar';
import { createMaterial, plainMaterial, type MapData, type MaterialData } from '../scene/material';
import type { NodeData, SceneData } from '../scene/types';
import type { AseText } from './text';

/** How a mesh names its materials: one for the object, and a `*MESH_MTLID` for each part. */
export interface MaterialUse {
  reference?: number;
  ids: number[];
}

/** The file's materials. A mesh has one reference, so one that mixes unrelated materials gets a multi-material. */
export class MaterialTable {
  readonly all: MaterialData[] = [];
  private readonly uses = new Map<NodeData, MaterialUse>();
  private readonly numbers = new Map<MaterialData, number>();
  /** For each sub-material, the numbers of the materials that have it, and its place in each. */
  private readonly owners = new Map<MaterialData, Map<number, number>>();

  constructor({ materials, nodes }: Pick<SceneData, 'materials' | 'nodes'>) {
    for (const material of materials) this.add(material);
    for (const node of nodes) if (node.mesh) this.uses.set(node, this.place(node));
  }

  useOf(node: NodeData): MaterialUse {
    return this.uses.get(node) ?? { ids: [] };
  }

  private add(material: MaterialData): number {
    const number = this.all.push(material) - 1;
    if (!this.numbers.has(material)) this.numbers.set(material, number);
    material.subMaterials.forEach((member, id) => {
      const owners = this.owners.get(member) ?? new Map<number, number>();
      if (!owners.has(number)) this.owners.set(member, owners.set(number, id));
    });
    return number;
  }

  private findOwner(members: MaterialData[]): number | undefined {
    const lists = members.map((member) => this.owners.get(member) ?? new Map<number, number>());
    const shortest = lists.reduce((best, list) => (list.size < best.size ? list : best));
    for (const number of shortest.keys()) if (lists.every((list) => list.has(number))) return number;
    return undefined;
  }

  private place(node: NodeData): MaterialUse {
    const { name, mesh } = node;
    const parts = mesh?.parts ?? [];
    if (parts.every(({ material }) => !material)) return { ids: parts.map(() => 0) };
    // A face that picks a multi-material itself would be read back as picking one of its members.
    const used = parts.map(({ material = plainMaterial(node) }) =>
      material.subMaterials.length > 0 ? { ...material, subMaterials: [] } : material,
    );
    const isSingle = used.every((material) => material === used[0]);
    const reference =
      (isSingle ? this.numbers.get(used[0]) : undefined) ??
      this.findOwner(used) ??
      this.add(isSingle ? used[0] : createMaterial({ name, subMaterials: [...new Set(used)] }));
    return { reference, ids: used.map((material) => this.owners.get(material)?.get(reference) ?? 0) };
  }
}

export function writeMaterials(text: AseText, { all }: MaterialTable): void {
  text.block('MATERIAL_LIST', () => {
    text.line('MATERIAL_COUNT', all.length);
    all.forEach((material, i) => writeMaterial(text, `MATERIAL ${i}`, material));
  });
}

function writeMaterial(text: AseText, keyword: string, material: MaterialData): void {
  const { subMaterials, emissive } = material;
  text.block(keyword, () => {
    text.name('MATERIAL_NAME', material.name);
    text.name('MATERIAL_CLASS', subMaterials.length > 0 ? 'Multi/Sub-Object' : 'Standard');
    text.color('MATERIAL_AMBIENT', material.ambient);
    text.color('MATERIAL_DIFFUSE', material.diffuse);
    text.color('MATERIAL_SPECULAR', material.specular);
    text.line('MATERIAL_SHINE', material.glossiness);
    text.line('MATERIAL_SHINESTRENGTH', material.specularLevel);
    text.line('MATERIAL_TRANSPARENCY', 1 - material.opacity);
    text.line('MATERIAL_SHADING', 'Blinn');
    text.line('MATERIAL_SELFILLUM', Math.max(material.selfIllumination, emissive.r, emissive.g, emissive.b));
    if (material.twoSided) text.line('MATERIAL_TWOSIDED');
    for (const [mapKeyword, slot] of Object.entries(MAP_SLOTS)) {
      const map = material.maps[slot];
      if (map) text.block(mapKeyword, () => writeMap(text, map));
    }
    if (subMaterials.length > 0) text.line('NUMSUBMTLS', subMaterials.length);
    subMaterials.forEach((member, i) => writeMaterial(text, `SUBMATERIAL ${i}`, member));
  });
}

function writeMap(text: AseText, map: MapData): void {
  text.name('MAP_CLASS', 'Bitmap');
  text.line('MAP_AMOUNT', map.amount);
  text.name('BITMAP', map.path);
  text.line('UVW_U_OFFSET', map.uOffset);
  text.line('UVW_V_OFFSET', map.vOffset);
  text.line('UVW_U_TILING', map.uTiling);
  text.line('UVW_V_TILING', map.vTiling);
  text.line('UVW_ANGLE', map.angle);
}
