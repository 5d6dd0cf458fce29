// The shader code that reads the mask, which has a bit for each light whose volumes leave the pixel lit.
//
// With multisampling, a triangle shades pixels whose centres show another surface. Those take the neighbouring texel
// whose depth fits best, which leaves no fringe; two packed constants hold the steps to them, nearest first. Edges are
// smoothed with the texels around that one, where they show the same surface.
import { HEADER, READING } from './table-layout';

const SOFT_TAPS = 16;

export const MASK_DEFINITIONS = `
uniform sampler2D shadowMask;
uniform depth2D shadowDepth;
ivec2 shadowTexel(vec2 pixel) {
  return clamp(ivec2(floor(pixel)), ivec2(0), ivec2(TABLE[${HEADER.maskBlur}].xy));
}
uint shadowBits(ivec2 texel) {
  uvec4 bytes = uvec4(ivec4(texelFetch(shadowMask, texel, 0) * 255. + .5));
  return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}
float shadowMisfit(ivec2 texel, vec3 surface, vec2 slope) {
  float stored = depthFetch(shadowDepth, texel, 0);
  return abs(stored - TABLE[${HEADER.maskDepth}].x - surface.z - dot(vec2(texel) + .5 - surface.xy, slope));
}
uint shadowIfFits(uint bits, uint own, vec2 pixel, vec3 surface, vec2 slope, float fit) {
  return own + (bits - own) * uint(shadowMisfit(shadowTexel(pixel), surface, slope) <= fit);
}`;

/** Sets `shadowLit` and `shadowAround`, and takes from `shadowLights` those that reach none of them. */
export const READ_MASK = `
  uint shadowLit = 0xffffffffu;
#ifdef SHADOW_SOFT
  uint shadowAround[${SOFT_TAPS}];
  int shadowTaps = 0;
#else
  uvec4 shadowAround = uvec4(shadowLit);
#endif
  {
    vec4 point = vec4(shadowPoint, 1.);
    vec4 terms = TABLE[${HEADER.maskDepth}];
    float w = dot(TABLE[${HEADER.maskW}], point);
    vec3 surface = vec3(dot(TABLE[${HEADER.maskX}], point), dot(TABLE[${HEADER.maskY}], point), terms.y) / w;
    vec2 slope = vec2(dFdx(surface.z) / dFdx(surface.x), dFdy(surface.z) / dFdy(surface.y));
    float fit = .5 * (abs(slope.x) + abs(slope.y)) + abs(surface.z) * terms.z + 2e-6;
    float reading = uniforms.shadowDraw.z;
    vec3 best = vec3(surface.xy, 1e30);
    for (uint n = 0u; n < 9u * uint(reading >= ${READING.nearestFit}.); n++) {
      vec2 beside = surface.xy + vec2(float((0x22161u >> (n * 2u)) & 3u), float((0x28215u >> (n * 2u)) & 3u)) - 1.;
      float misfit = shadowMisfit(shadowTexel(beside), surface, slope);
      best = vec3(mix(best.xy, beside, float(misfit < best.z)), min(misfit, best.z));
      if (best.z <= fit) { break; }
    }
    bool isHidden = float(reading == ${READING.exactFit}.) * best.z > 4. * fit;
    if (reading * float(!isHidden) >= ${READING.mask}.) {
      shadowLit = shadowBits(shadowTexel(best.xy));
      uint anyLit = shadowLit;
#ifdef SHADOW_SOFT
      vec2 blur = TABLE[${HEADER.maskBlur}].zw / w;
      for (int n = 0; n < ${SOFT_TAPS}; n++) {
        float angle = 2.39996 * float(n);
        vec2 way = shadowTurn * cos(angle) + vec2(-shadowTurn.y, shadowTurn.x) * sin(angle);
        ivec2 tap = shadowTexel(surface.xy + way * (clamp(blur.x, 1., 32.) * sqrt((float(n) + .5) / ${SOFT_TAPS}.)));
        if (shadowMisfit(tap, surface, slope) < fit + abs(surface.z) * blur.y) {
          shadowAround[shadowTaps] = shadowBits(tap);
          anyLit |= shadowAround[shadowTaps];
          shadowTaps++;
        }
      }
#else
      vec4 across = surface.xyxy + vec4(1., 0., -1., 0.);
      vec4 along = surface.xyxy + vec4(0., 1., 0., -1.);
      shadowAround = uvec4(
        shadowBits(shadowTexel(across.xy)), shadowBits(shadowTexel(across.zw)),
        shadowBits(shadowTexel(along.xy)), shadowBits(shadowTexel(along.zw)));
      uvec4 differs = shadowAround ^ uvec4(shadowLit);
      if ((differs.x | differs.y | differs.z | differs.w) != 0u) {
        shadowAround = uvec4(
          shadowIfFits(shadowAround.x, shadowLit, across.xy, surface, slope, fit),
          shadowIfFits(shadowAround.y, shadowLit, across.zw, surface, slope, fit),
          shadowIfFits(shadowAround.z, shadowLit, along.xy, surface, slope, fit),
          shadowIfFits(shadowAround.w, shadowLit, along.zw, surface, slope, fit));
      }
      anyLit |= shadowAround.x | shadowAround.y | shadowAround.z | shadowAround.w;
#endif
      shadowLights &= anyLit | shadowFading | ~shadowMasked;
    }
  }`;

/** Multiplies `share` by how much of the light `bit` the mask lets through. */
export const APPLY_MASK = `
      float lit = float((shadowLit & bit) != 0u);
#ifdef SHADOW_SOFT
      for (int k = 0; k < shadowTaps; k++) { lit += float((shadowAround[k] & bit) != 0u); }
      lit /= float(shadowTaps + 1);
#else
      lit = (2. * lit + dot(vec4(ivec4(min(shadowAround & uvec4(bit), uvec4(1u)))), vec4(1.))) / 6.;
#endif
      share *= max(lit, float((shadowMasked & bit) == 0u));`;
