import { Constants } from '@babylonjs/core/Engines/constants.js';
import type { ThinEngine } from '@babylonjs/core/Engines/thinEngine.js';
import type { InternalTexture } from '@babylonjs/core/Materials/Textures/internalTexture.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Observer } from '@babylonjs/core/Misc/observable.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { PaintMap, Splat } from '../../sim';
import { PAGE_BYTES, PAGE_SIDE } from '../../sim/paint/pages';
import type { Patch } from './patch';

const ATLAS = { width: 2048, height: 4096 };
const TABLE = { width: 512, height: 256 };

/** The level's paint on the GPU: a copy of a `PaintMap`, of which only what changed is uploaded. */
export class LevelPaint {
  /** Sets `paintField` from `paintPoint` and `paintNormal`, in three fetches however many splats there are. */
  readonly patch: Patch;
  private readonly engine: ThinEngine;
  private readonly atlas: RawTexture;
  private readonly table: RawTexture;
  private readonly restored: Observer<unknown>;
  /** The map paints anew whenever this changes. */
  private coat = 0;

  constructor(
    scene: Scene,
    readonly map: PaintMap,
  ) {
    const { TEXTUREFORMAT_RG: RG, TEXTUREFORMAT_RGBA: RGBA, TEXTURETYPE_FLOAT: FLOAT } = Constants;
    const { TEXTURE_BILINEAR_SAMPLINGMODE: BILINEAR, TEXTURE_NEAREST_SAMPLINGMODE: NEAREST } = Constants;
    this.engine = scene.getEngine() as ThinEngine;
    this.atlas = new RawTexture(null, ATLAS.width, ATLAS.height, RG, scene, false, false, BILINEAR);
    this.table = new RawTexture(map.table, TABLE.width, TABLE.height, RGBA, scene, false, false, NEAREST, FLOAT);
    this.restored = this.engine.onContextRestoredObservable.add(() => this.reset()) as Observer<unknown>;
    this.patch = {
      name: 'LevelPaint',
      textures: { paintAtlas: this.atlas, paintTable: this.table },
      fragment: {
        CUSTOM_FRAGMENT_DEFINITIONS: PAINT_AT,
        CUSTOM_FRAGMENT_UPDATE_DIFFUSE: 'paintField = paintAt(paintPoint, paintNormal);',
      },
    };
  }

  /** Starts again from the first splat. */
  reset(): void {
    this.coat++;
  }

  update(splats: readonly Splat[]): void {
    this.map.sync(splats, this.coat);
    this.map.flush(this.uploadPage, this.uploadSlot);
  }

  dispose(): void {
    this.restored.remove();
    this.atlas.dispose();
    this.table.dispose();
  }

  private readonly uploadPage = (page: number): void => {
    const across = ATLAS.width / PAGE_SIDE;
    const texels = this.map.atlas.subarray(page * PAGE_BYTES, (page + 1) * PAGE_BYTES);
    this.upload(this.atlas, texels, (page % across) * PAGE_SIDE, Math.floor(page / across) * PAGE_SIDE, PAGE_SIDE);
  };

  private readonly uploadSlot = (slot: number): void => {
    const entry = this.map.table.subarray(slot * 4, slot * 4 + 4);
    this.upload(this.table, entry, slot % TABLE.width, Math.floor(slot / TABLE.width), 1);
  };

  private upload(texture: RawTexture, data: ArrayBufferView, x: number, y: number, size: number): void {
    this.engine.updateTextureData(texture.getInternalTexture() as InternalTexture, data, x, y, size, size);
  }
}

/** The twin of `PaintMap.teamAt`. */
const PAINT_AT = `
  uniform highp sampler2D paintTable;
  uniform sampler2D paintAtlas;
  vec2 paintAt(vec3 p, vec3 n) {
    vec3 a = abs(n) * vec3(1.0, 1.1, 1.05);
    int axis = a.y >= a.x && a.y >= a.z ? 1 : (a.z >= a.x ? 2 : 0);
    vec3 q = axis == 0 ? p.yzx : axis == 1 ? p.zxy : p.xyz;
    float layer = floor(q.z * 8.0 + 0.37) * 6.0 + float(axis * 2) + (n[axis] < 0.0 ? 1.0 : 0.0);
    vec3 key = vec3(floor(q.xy), layer);
    uvec3 k = uvec3(ivec3(key));
    uint h = (k.x * 0x9e3779b1u) + (k.y * 0x85ebca77u) + (k.z * 0xc2b2ae3du);
    h = (h ^ (h >> 15u)) * 0x2c1b3c6du;
    uint first = h >> 15u;
    uint second = ((h ^ (h >> 13u)) * 0x297a2d39u) >> 15u;
    vec4 entry = texelFetch(paintTable, ivec2(first & 511u, first >> 9u), 0);
    if (entry.w == 0.0 || entry.xyz != key) entry = texelFetch(paintTable, ivec2(second & 511u, second >> 9u), 0);
    if (entry.w == 0.0 || entry.xyz != key) return vec2(0.0);
    int page = int(entry.w) - 1;
    vec2 texel = vec2(page & 127, page >> 7) * 16.0 + 0.5 + (q.xy - key.xy) * 15.0;
    return textureLod(paintAtlas, texel / vec2(${ATLAS.width}.0, ${ATLAS.height}.0), 0.0).rg;
  }`;
