import { colorAt, createMap, createMaterial, fraction } from '../../scene/material';
import type { MapData, MaterialData } from '../../scene/material';
import { MAP_SLOTS } from '../text/grammar';
import type { AseReader } from '../text/reader';
import { checkCount, type DeclaredCount } from '../../read/rows';

const MAP_NUMBERS = {
  MAP_AMOUNT: 'amount',
  UVW_U_OFFSET: 'uOffset',
  UVW_V_OFFSET: 'vOffset',
  UVW_U_TILING: 'uTiling',
  UVW_V_TILING: 'vTiling',
  UVW_ANGLE: 'angle',
} as const;

/** Materials in file order, and under the numbers by which objects and faces pick them. */
export class MaterialList {
  readonly all: MaterialData[] = [];
  private readonly byNumber = new Map<number, MaterialData>();
  private readonly members = new Map<MaterialData, MaterialList>();
  /** One more than the highest number. 3ds Max leaves out the empty slots of a multi/sub-object material. */
  private slots = 0;

  add(number: number | undefined, material: MaterialData, members: MaterialList): void {
    const free = number === undefined || this.byNumber.has(number) ? this.slots : number;
    this.all.push(material);
    this.byNumber.set(free, material);
    this.slots = Math.max(this.slots, free + 1);
    if (members.all.length > 0) this.members.set(material, members);
  }

  get(number: number): MaterialData | undefined {
    return this.byNumber.get(number);
  }

  /** The material of a face with this `*MESH_MTLID`, on an object that uses `material` from this list. */
  forFace(material: MaterialData, id: number): MaterialData {
    const members = this.members.get(material);
    const member = members?.get(Math.abs(id) % members.slots);
    return members && member ? members.forFace(member, id) : material;
  }
}

export function readMaterialList(reader: AseReader): MaterialList {
  const list = new MaterialList();
  let declared: DeclaredCount | undefined;
  reader.block('materials', (keyword) => {
    if (keyword === 'MATERIAL') readMaterial(reader, list);
    else declared = { offset: reader.start, count: reader.number() };
  });
  checkCount(declared, list.all.length, 'materials', reader.report);
  return list;
}

function readMaterial(reader: AseReader, list: MaterialList, isMember = false): void {
  const { start } = reader;
  reader.report.addToTotal('materials', 1, start);
  const number = reader.someNumbers(1) === 1 ? reader.values[0] : undefined;
  const members = new MaterialList();
  const material = createMaterial({ subMaterials: members.all });
  let declaresMembers = false;
  reader.block('material', (keyword) => {
    switch (keyword) {
      case 'MATERIAL_NAME':
        material.name = reader.name();
        break;
      case 'MATERIAL_AMBIENT':
        material.ambient = colorAt(reader.numbers(3));
        break;
      case 'MATERIAL_DIFFUSE':
        material.diffuse = colorAt(reader.numbers(3));
        break;
      case 'MATERIAL_SPECULAR':
        material.specular = colorAt(reader.numbers(3));
        break;
      case 'MATERIAL_SHINE':
        material.glossiness = fraction(reader.number());
        break;
      case 'MATERIAL_SHINESTRENGTH':
        material.specularLevel = Math.max(0, reader.number());
        break;
      case 'MATERIAL_TRANSPARENCY':
        material.opacity = fraction(1 - reader.number());
        break;
      case 'MATERIAL_SELFILLUM':
        material.selfIllumination = fraction(reader.number());
        break;
      case 'MATERIAL_TWOSIDED':
        material.twoSided = reader.someNumbers(1) === 0 || reader.values[0] !== 0;
        break;
      case 'NUMSUBMTLS':
        declaresMembers = reader.number() > 0;
        break;
      case 'SUBMATERIAL':
        // In a sub-material that was left open, this is its sibling.
        if (isMember && !declaresMembers && !reader.isBalanced()) reader.leave();
        else readMaterial(reader, members, true);
        break;
      default: {
        const map = readMap(reader);
        if (map) material.maps[MAP_SLOTS[keyword]] = map;
      }
    }
  });
  list.add(number, material, members);
}

/** A map that mixes others stands for the first image in it. One without any image is left out. */
function readMap(reader: AseReader): MapData | undefined {
  const map = createMap();
  let inner: MapData | undefined;
  reader.block('map', (keyword) => {
    if (keyword === 'BITMAP') map.path = reader.name();
    else if (keyword !== 'MAP_GENERIC') map[MAP_NUMBERS[keyword]] = reader.number(map[MAP_NUMBERS[keyword]]);
    else if (!inner) inner = readMap(reader);
  });
  // Exporters write "None" and "\.bmp" for no image.
  if (!/^(none|[\\/]*\.\w{0,4}|\s*)$/i.test(map.path)) return map;
  return inner && { ...inner, amount: map.amount };
}
