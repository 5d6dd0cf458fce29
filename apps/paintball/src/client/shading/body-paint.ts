import { Constants } from '@babylonjs/core/Engines/constants.js';
import { RawTexture } from '@babylonjs/core/Materials/Textures/rawTexture.js';
import type { Scene } from '@babylonjs/core/scene.js';
import { clamp, createRandom, randomBetween } from '@engine/math';
import type { Stain } from '../../sim';
import type { Patch } from './patch';

const COLUMNS = 64;
const ROWS = 96;
/** Metres round the doll's chest, and up the whole of it. */
const GIRTH = 1.15;
const HEIGHT = 1.8;
/** Metres from a stain's rim to where its field is 0 or 1. */
const FIELD_REACH = 0.05;

/** The paint on one doll, kept on a cylinder round its rest pose, so that it moves with the limbs. */
export class BodyPaint {
  readonly patch: Patch;
  private readonly fields = new Uint8Array(COLUMNS * ROWS * 2);
  private readonly texture: RawTexture;
  private changed = false;

  constructor(scene: Scene) {
    const { TEXTUREFORMAT_RG: RG, TEXTURE_BILINEAR_SAMPLINGMODE: BILINEAR } = Constants;
    this.texture = new RawTexture(this.fields, COLUMNS, ROWS, RG, scene, false, false, BILINEAR);
    this.texture.wrapU = Constants.TEXTURE_WRAP_ADDRESSMODE;
    this.patch = {
      name: 'BodyPaint',
      textures: { bodyPaint: this.texture },
      vertex: {
        CUSTOM_VERTEX_DEFINITIONS: 'varying vec3 vRest;',
        CUSTOM_VERTEX_MAIN_END: 'vRest = position;',
      },
      fragment: {
        CUSTOM_FRAGMENT_DEFINITIONS: `
          varying vec3 vRest;
          uniform sampler2D bodyPaint;`,
        CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
          paintField = textureLod(bodyPaint, vec2(atan(vRest.x, vRest.z) / 6.283185, vRest.y / ${HEIGHT}), 0.0).rg;
          drySheen = 0.4;`,
      },
    };
  }

  add({ position, radius: splash, team }: Stain, seed: number): void {
    // A doll takes a hundred hits in a match, and must still show its own colour at the end.
    const radius = splash * 0.55;
    const random = createRandom(seed);
    const round = (Math.atan2(position.x, position.z) / (2 * Math.PI)) * GIRTH;
    this.dab(round, position.y, radius * 0.6, team);
    for (let drop = 0; drop < 6; drop++) {
      const [angle, out] = [random() * 2 * Math.PI, randomBetween(random, 0.5, 1.1)];
      const size = radius * (0.45 - 0.25 * out);
      this.dab(round + Math.cos(angle) * out * radius, position.y + Math.sin(angle) * out * radius, size, team);
    }
    this.changed = true;
  }

  reset(): void {
    this.fields.fill(0);
    this.changed = true;
  }

  upload(): void {
    if (this.changed) this.texture.update(this.fields);
    this.changed = false;
  }

  private dab(round: number, height: number, radius: number, team: number): void {
    const [width, tall, reach] = [GIRTH / COLUMNS, HEIGHT / ROWS, radius + FIELD_REACH];
    const lastRow = Math.min(ROWS - 1, (height + reach) / tall);
    for (let row = Math.max(0, Math.floor((height - reach) / tall)); row <= lastRow; row++) {
      for (let column = Math.floor((round - reach) / width); column <= (round + reach) / width; column++) {
        const inside = radius - Math.hypot((column + 0.5) * width - round, (row + 0.5) * tall - height);
        const at = (row * COLUMNS + (column & (COLUMNS - 1))) * 2 + team;
        this.fields[at] = Math.max(this.fields[at], 255 * clamp(0.5 + inside / (2 * FIELD_REACH), 0, 1));
      }
    }
  }
}
