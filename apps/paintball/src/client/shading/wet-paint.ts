import type { StandardMaterial } from '@babylonjs/core/Materials/standardMaterial.js';
import type { Palette } from '../palette';
import { patchMaterial, type Patch } from './patch';

/**
 * Makes a material show glossy paint. The patches given run first. They set `paintField` to the two teams' distance
 * fields, which are 0.5 at the rim of a splat, and may set `paintGrain` to let a texture show through.
 */
export function makePaintable(material: StandardMaterial, palette: Palette, ...patches: Patch[]): StandardMaterial {
  material.specularColor.setAll(0.55);
  material.specularPower = 56;
  patchMaterial(material, ...patches, wetPaint(palette));
  return material;
}

function wetPaint(palette: Palette): Patch {
  return {
    name: 'WetPaint',
    vectors: { teamColor0: palette.colors[0], teamColor1: palette.colors[1] },
    fragment: {
      CUSTOM_FRAGMENT_MAIN_BEGIN: `
        vec2 paintField = vec2(0.0);
        float paintGrain = 0.0;
        float drySheen = 0.06;`,
      CUSTOM_FRAGMENT_BEFORE_LIGHTS: `
        float paintDepth = max(paintField.x, paintField.y) + paintGrain * 0.22 - 0.5;
        float paintBlur = clamp(fwidth(paintDepth), 0.01, 0.3);
        float wet = smoothstep(-paintBlur, paintBlur, paintDepth);
        float paintTeam = smoothstep(-paintBlur, paintBlur, paintField.y - paintField.x);
        float paintHeight = smoothstep(0.42, 0.8, max(paintField.x, paintField.y));
        vec3 paintColor = mix(teamColor0, teamColor1, paintTeam) * (0.74 + 0.14 * paintHeight + paintGrain * 0.3);
        // The material clamps light times diffuseColor to 1. Halving that and doubling the rest leaves room for flares.
        baseColor.rgb = 2.0 * mix(baseColor.rgb * diffuseColor, paintColor, wet);
        diffuseColor = vec3(0.5);

        // The rim's slope, from how the height changes between pixels.
        vec3 alongX = dFdx(vPositionW);
        vec3 alongY = dFdy(vPositionW);
        vec3 paintSlope = dFdx(paintHeight) * alongX / max(dot(alongX, alongX), 1e-10)
          + dFdy(paintHeight) * alongY / max(dot(alongY, alongY), 1e-10);
        normalW = normalize(normalW - paintSlope * 0.022 * wet);`,
      CUSTOM_FRAGMENT_BEFORE_FOG: `
        color.rgb -= finalSpecular * (1.0 - mix(drySheen, 1.0, wet));
        // Paint glows a little, so that turf can be read in the dark.
        color.rgb = max(color.rgb, paintColor * wet * 0.3);
        // Dim yellow looks olive, above all among leaves. Shade therefore turns it toward amber, and darkens it less.
        float dimYellow = wet * max(0.0, min(paintColor.r, paintColor.g) - paintColor.b) * max(0.0, 1.0 - color.r);
        color.rgb *= 1.0 + dimYellow * vec3(1.5, 0.85, 0.0);
        // Highlights roll off where they would clip.
        vec3 excess = max(color.rgb - 0.75, 0.0);
        color.rgb += excess / (1.0 + excess * 3.0) - excess;`,
    },
  };
}
