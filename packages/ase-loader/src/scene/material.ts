/** A colour as a screen shows it (sRGB), each part from 0 to 1. */
export interface Color {
  /** Red. */
  r: number;
  /** Green. */
  g: number;
  /** Blue. */
  b: number;
}

/** What a map controls. */
export type MapSlot =
  | 'diffuse'
  | 'ambient'
  | 'specular'
  | 'glossiness'
  | 'specularLevel'
  | 'selfIllumination'
  | 'opacity'
  | 'filter'
  | 'bump'
  | 'reflection'
  | 'refraction';

/** An image on a material. */
export interface MapData {
  /** The path as the file gives it. Never open it as it is: pass it to `findTexture`. */
  path: string;
  /** How much of the plain value the image replaces, from 0 to 1; for a bump map, its strength. */
  amount: number;
  /** Repeats along U. */
  uTiling: number;
  /** Repeats along V. */
  vTiling: number;
  /** How far the image is moved along U. */
  uOffset: number;
  /** How far the image is moved along V. */
  vOffset: number;
  /** How far the image is turned clockwise about its centre, in radians. */
  angle: number;
}

/** A surface, in the terms of 3ds Max's standard material. */
export interface MaterialData {
  /** Its name, which in Quake and Doom models is the name of a shader. */
  name: string;
  /** The colour in shade. */
  ambient: Color;
  /** The main colour. */
  diffuse: Color;
  /** The colour of highlights. */
  specular: Color;
  /** Light that it gives off whatever its colour. Only DirectX files have any. */
  emissive: Color;
  /** How tight highlights are, from 0 to 1. The Phong exponent is 2 to the power of ten times this. */
  glossiness: number;
  /** How bright highlights are. */
  specularLevel: number;
  /** How much of the main colour glows, from 0 to 1. */
  selfIllumination: number;
  /** From 0, invisible, to 1. */
  opacity: number;
  /** Whether the backs of triangles show. */
  twoSided: boolean;
  /** Its images. */
  maps: Partial<Record<MapSlot, MapData>>;
  /** The members of a multi/sub-object material. */
  subMaterials: MaterialData[];
}

/**
 * Makes a material: opaque, matte and light grey in whatever is not given.
 * @example createMaterial({ name: 'wood', maps: { diffuse: createMap({ path: 'wood.png' }) } });
 */
export function createMaterial(values: Partial<MaterialData> = {}): MaterialData {
  return {
    name: '',
    ambient: { r: 0, g: 0, b: 0 },
    diffuse: lightGrey(),
    specular: { r: 0, g: 0, b: 0 },
    emissive: { r: 0, g: 0, b: 0 },
    glossiness: 0.25,
    specularLevel: 1,
    selfIllumination: 0,
    opacity: 1,
    twoSided: false,
    maps: {},
    subMaterials: [],
    ...values,
  };
}

/** The colour of what has neither a material nor a colour. */
export function lightGrey(): Color {
  return { r: 0.8, g: 0.8, b: 0.8 };
}

/** The material of a node's triangles that have none. */
export function plainMaterial({ name, color = lightGrey() }: { name: string; color?: Color }): MaterialData {
  return createMaterial({ name, diffuse: color });
}

/** Equal for nodes that can share a plain material. */
export function colorKey({ color: { r, g, b } = lightGrey() }: { color?: Color }): string {
  return `${r} ${g} ${b}`;
}

/** Makes a map that covers the UV square once, in whatever is not given. */
export function createMap(values: Partial<MapData> = {}): MapData {
  return { path: '', amount: 1, uTiling: 1, vTiling: 1, uOffset: 0, vOffset: 0, angle: 0, ...values };
}

/**
 * A map's tiling, offset and angle as `[a, b, c, d, e, f]`: the image is read at `(a·u + c·v + e, b·u + d·v + f)`.
 * As in 3ds Max, it tiles and turns about (0.5, 0.5).
 */
export function mapMatrix(map: MapData): number[] {
  const { uTiling, vTiling, uOffset, vOffset, angle } = map;
  const a = uTiling * Math.cos(angle);
  const b = vTiling * Math.sin(angle);
  const c = -uTiling * Math.sin(angle);
  const d = vTiling * Math.cos(angle);
  const u = 0.5 + uOffset;
  const v = 0.5 + vOffset;
  return [a, b, c, d, 0.5 - a * u - c * v, 0.5 - b * u - d * v];
}

/** UVs with a `mapMatrix` applied. */
export function transformUvs(uvs: Float32Array, [a, b, c, d, e, f]: number[]): Float32Array {
  const moved = new Float32Array(uvs.length);
  for (let i = 0; i < uvs.length; i += 2) {
    moved[i] = a * uvs[i] + c * uvs[i + 1] + e;
    moved[i + 1] = b * uvs[i] + d * uvs[i + 1] + f;
  }
  return moved;
}

/** Brings a number from a file into the range from 0 to 1. */
export function fraction(value: number): number {
  return value > 0 ? Math.min(value, 1) : 0;
}

/** The colour whose parts start at `at`. */
export function colorAt(values: ArrayLike<number>, at = 0): Color {
  return { r: fraction(values[at]), g: fraction(values[at + 1]), b: fraction(values[at + 2]) };
}

/** The colour by which a renderer multiplies the diffuse image. In 3ds Max the image replaces the colour. */
export function tintOf({ diffuse: { r, g, b }, maps }: MaterialData): Color {
  const amount = fraction(maps.diffuse?.amount ?? 0);
  return { r: r + (1 - r) * amount, g: g + (1 - g) * amount, b: b + (1 - b) * amount };
}

function toLinear(part: number): number {
  return part <= 0.04045 ? part / 12.92 : Math.min(1, ((part + 0.055) / 1.055) ** 2.4);
}

export function toLinearColor({ r, g, b }: Color): [number, number, number] {
  return [toLinear(fraction(r)), toLinear(fraction(g)), toLinear(fraction(b))];
}

/** Vertex colours in linear light. */
export function toLinearColors(colors: Float32Array): Float32Array {
  return colors.map((part, i) => (i % 4 === 3 ? part : toLinear(part)));
}

/** A bump map holds heights, which renderers cannot use, unless its name says that it holds normals. */
export function isNormalMap({ path }: MapData): boolean {
  return /(normal|[_-](n|nm|nrm|norm|local))[^a-z\\/]*(\.\w+)?$/i.test(path.slice(-100));
}
