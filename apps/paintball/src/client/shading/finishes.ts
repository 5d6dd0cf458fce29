import type { BaseTexture } from '@babylonjs/core/Materials/Textures/baseTexture.js';
import type { Patch } from './patch';

/**
 * Lays a dropped level's own colours and images over the plain look that `surfaces` gave it. `tint` is a colour, or
 * negative for none. `skin` is u, v and a layer of `skins`, which is negative for none.
 */
export function finishes(skins: BaseTexture): Patch {
  return {
    name: 'Finishes',
    attributes: ['tint', 'skin'],
    textures: { skins },
    vertex: {
      CUSTOM_VERTEX_DEFINITIONS: `
        attribute vec3 tint;
        attribute vec3 skin;
        flat varying vec4 vFinish;
        varying vec2 vSkin;`,
      CUSTOM_VERTEX_MAIN_END: 'vFinish = vec4(tint, skin.z); vSkin = vec2(skin.x, 1.0 - skin.y);',
    },
    fragment: {
      CUSTOM_FRAGMENT_DEFINITIONS: `
        flat varying vec4 vFinish;
        varying vec2 vSkin;
        uniform highp sampler2DArray skins;`,
      CUSTOM_FRAGMENT_UPDATE_DIFFUSE: `
        vec3 worn = texture(skins, vec3(vSkin, vFinish.w)).rgb;
        // A bare colour keeps the plain look's panels, which show scale and distance.
        if (vFinish.r >= 0.0) baseColor.rgb = vFinish.rgb * wallTint * (vFinish.w < 0.0 ? vec3(picture.g * 1.25) : worn);
        if (vFinish.w >= 0.0) {
          normalW = paintNormal;
          paintGrain = 0.0;
        }`,
    },
  };
}
