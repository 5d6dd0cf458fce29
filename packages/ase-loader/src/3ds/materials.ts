import { colorAt, createMap, createMaterial, fraction } from '../scene/material';
import type { Color, MapData, MapSlot, MaterialData } from '../scene/material';
import type { Chunk } from './chunks';

const NAME = 0xa000;
const GLOSSINESS = 0xa040;
const SPECULAR_LEVEL = 0xa041;
const TRANSPARENCY = 0xa050;
const TWO_SIDED = 0xa081;
const SELF_ILLUMINATION = 0xa084;
const MAP_PATH = 0xa300;
const MAP_DEGREES = 0xa35c;
const [COLOR_FLOATS, COLOR_BYTES, LINEAR_BYTES, LINEAR_FLOATS] = [0x10, 0x11, 0x12, 0x13];
const [PERCENT_WHOLE, PERCENT_FLOAT] = [0x30, 0x31];

const COLORS: Record<number, 'ambient' | 'diffuse' | 'specular' | undefined> = {
  0xa010: 'ambient',
  0xa020: 'diffuse',
  0xa030: 'specular',
};
const MAP_NUMBERS: Record<number, 'uTiling' | 'vTiling' | 'uOffset' | 'vOffset' | undefined> = {
  0xa354: 'uTiling',
  0xa356: 'vTiling',
  0xa358: 'uOffset',
  0xa35a: 'vOffset',
};
const MAPS: Record<number, MapSlot | undefined> = {
  0xa200: 'diffuse',
  0xa204: 'specular',
  0xa210: 'opacity',
  0xa220: 'reflection',
  0xa230: 'bump',
  0xa33c: 'glossiness',
  0xa33d: 'selfIllumination',
};

export function readMaterial(parent: Chunk): MaterialData {
  parent.file.report.addToTotal('materials', 1, parent.offset);
  const material = createMaterial();
  for (const chunk of parent.children()) {
    const { id } = chunk;
    const [color, slot] = [COLORS[id], MAPS[id]];
    const share = (): number => fraction(findFirst(chunk, readPercent) ?? 0);
    const map = slot && readMap(chunk);
    if (slot && map?.path) material.maps[slot] = map;
    else if (color) material[color] = findFirst(chunk, readColor) ?? material[color];
    else if (id === NAME) material.name = chunk.name();
    else if (id === GLOSSINESS) material.glossiness = share();
    else if (id === SPECULAR_LEVEL) material.specularLevel = share();
    else if (id === TRANSPARENCY) material.opacity = 1 - share();
    else if (id === SELF_ILLUMINATION) material.selfIllumination = share();
    else if (id === TWO_SIDED) material.twoSided = true;
  }
  return material;
}

function readMap(parent: Chunk): MapData {
  const map = createMap();
  for (const chunk of parent.children()) {
    const number = MAP_NUMBERS[chunk.id];
    if (number) map[number] = chunk.float();
    else if (chunk.id === MAP_PATH) map.path = chunk.name();
    else if (chunk.id === MAP_DEGREES) map.angle = (chunk.float() * Math.PI) / 180;
    else map.amount = readPercent(chunk) ?? map.amount;
  }
  // Some exporters write a tiling of 0 for none.
  return { ...map, uTiling: map.uTiling || 1, vTiling: map.vTiling || 1 };
}

function findFirst<T>(parent: Chunk, read: (chunk: Chunk) => T | undefined): T | undefined {
  for (const chunk of parent.children()) {
    const value = read(chunk);
    if (value !== undefined) return value;
  }
  return undefined;
}

function readColor(chunk: Chunk): Color | undefined {
  if (chunk.id === COLOR_FLOATS || chunk.id === LINEAR_FLOATS) return colorAt(chunk.floats(3));
  if (chunk.id === COLOR_BYTES || chunk.id === LINEAR_BYTES) return colorAt([0, 1, 2].map(() => chunk.uint8() / 255));
  return undefined;
}

function readPercent(chunk: Chunk): number | undefined {
  if (chunk.id === PERCENT_WHOLE) return chunk.uint16() / 100;
  if (chunk.id !== PERCENT_FLOAT) return undefined;
  // Exporters disagree on whether this one runs to 1 or to 100.
  const value = chunk.float();
  return value > 1 ? value / 100 : value;
}
