import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Patch } from './patch';
import { PICTURES } from './pictures';

/** The picture of each of an arena's materials, and the metres that one copy of it covers. */
const LOOKS: Record<string, [picture: (typeof PICTURES)[number], metres: number]> = {
  plain: ['concrete', 3],
  hedge: ['hedge', 2.1],
  grass: ['grass', 2.4],
  gravel: ['gravel', 2.2],
  paving: ['paving', 3],
  stone: ['stone', 1.8],
  wood: ['wood', 1.3],
  sand: ['gravel', 1],
  team0: ['concrete', 3.3],
  team1: ['concrete', 3.3],
  lamp: ['concrete', 3],
  canopy: ['hedge', 5],
};
const NAMES = Object.keys(LOOKS);

/** The value of the `look` attribute for a material. */
export function lookOf(material: string): number {
  return NAMES.indexOf(material);
}

const table = (values: number[]): string => `float[](${values.map((value) => value.toFixed(2)).join(', ')})`;
const PICTURE_LAYERS = table(Object.values(LOOKS).map(([picture]) => PICTURES.indexOf(picture) * 2));
const PICTURE_METRES = table(Object.values(LOOKS).map(([, metres]) => metres));

/** Textures a level by world position, so that it needs no UVs. Sets `paintPoint`, `paintNormal`, `picture` and `wallTint`. */
export function surfaces(pictures: BaseTexture): Patch {
  return {
    name: 'Surfaces',
    attributes: ['look'],
    textures: { pictures },
    vertex: {
      CUSTOM_VERTEX_DEFINITIONS: `
        attribute float look;
        flat varying vec3 vLook;
        const float PICTURE_LAYERS[] = ${PICTURE_LAYERS};
        const float PICTURE_METRES[] = ${PICTURE_METRES};`,
      CUSTOM_VERTEX_MAIN_END: 'vLook = vec3(look, PICTURE_LAYERS[int(look)], PICTURE_METRES[int(look)]);',
    },
    fragment: {
      CUSTOM_FRAGMENT_DEFINITIONS: `
        flat varying vec3 vLook;
        uniform highp sampler2DArray pictures;`,
      CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
        // Levels that players bring have open sheets and flipped faces, so both sides are lit.
        if (dot(normalW, viewDirectionW) < 0.0) normalW = -normalW;
        vec3 paintPoint = vPositionW;
        vec3 paintNormal = normalW;

        bool lies = abs(normalW.y) > 0.75;
        vec3 pictureX = lies || abs(normalW.z) * 1.05 > abs(normalW.x) ? vec3(1.0, 0.0, 0.0) : vec3(0.0, 0.0, 1.0);
        vec3 pictureY = lies ? vec3(0.0, 0.0, 1.0) : vec3(0.0, -1.0, 0.0);
        vec2 pictureUv = vec2(dot(vPositionW, pictureX), dot(vPositionW, pictureY)) / vLook.z;
        vec3 picture = texture(pictures, vec3(pictureUv, vLook.y)).rgb;
        vec3 albedo = picture;
        vec2 tilt = texture(pictures, vec3(pictureUv, vLook.y + 1.0)).rg * 2.0 - 1.0;
        normalW = normalize(normalW + (pictureX * tilt.x + pictureY * tilt.y) * 0.7);
        paintGrain = dot(albedo - textureLod(pictures, vec3(pictureUv, vLook.y), 9.0).rgb, vec3(0.5, 0.8, 0.2));

        // Slow waves of light and dark hide the tiling.
        vec3 drift = sin(vPositionW.xzy * 0.53 + 1.7 * sin(vPositionW.zxx * 0.31));
        albedo *= 1.0 + 0.06 * drift.x * drift.y + vec3(0.05, 0.02, 0.0) * drift.z;
        int look = int(vLook.x);
        float mown = clamp(sin(vPositionW.z * 2.992) * 6.0, -1.0, 1.0) * max(0.0, 1.0 - fwidth(vPositionW.z) * 3.0);
        if (look == ${lookOf('grass')}) albedo *= 0.9 + 0.05 * mown;
        // Under a roof there is no sun to tell floor from wall, so plain faces are tinted by the way that they face.
        vec3 wallTint = vec3(0.9 + dot(paintNormal, vec3(0.1, 0.0, 0.16)) + 0.3 * min(0.0, paintNormal.y));
        if (look == ${lookOf('plain')}) albedo *= mix(wallTint, vec3(0.92, 0.8, 0.62), smoothstep(0.5, 0.8, paintNormal.y));
        if (look == ${lookOf('team0')}) albedo *= mix(teamColor0, vec3(1.0), 0.2) * 1.2;
        if (look == ${lookOf('team1')}) albedo *= mix(teamColor1, vec3(1.0), 0.2) * 1.2;
        baseColor.rgb *= albedo;`,
      CUSTOM_FRAGMENT_BEFORE_FOG: `if (look == ${lookOf('lamp')}) color.rgb = vec3(1.6, 1.1, 0.6);`,
    },
  };
}

/** For loose leaves, each of which takes the paint of the spot where it grows. Sets `paintPoint` and `paintNormal`. */
export const FOLIAGE: Patch = {
  name: 'Foliage',
  attributes: ['root', 'rootNormal'],
  vertex: {
    CUSTOM_VERTEX_DEFINITIONS: `
      attribute vec3 root;
      attribute vec3 rootNormal;
      flat varying vec3 vRoot;
      flat varying vec3 vRootNormal;`,
    CUSTOM_VERTEX_MAIN_END: 'vRoot = root; vRootNormal = rootNormal;',
  },
  fragment: {
    CUSTOM_FRAGMENT_DEFINITIONS: `
      flat varying vec3 vRoot;
      flat varying vec3 vRootNormal;`,
    CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
      vec3 paintPoint = vRoot;
      vec3 paintNormal = vRootNormal;
      paintGrain = baseColor.g - 0.5;`,
  },
};
