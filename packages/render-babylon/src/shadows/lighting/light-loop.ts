import { ShaderStore } from '@babylonjs/core/Engines/shaderStore.js';
import { GLSL, WGSL } from '../../babylon-constants';
import { translate } from '../gpu/dialect';

/** One for each bit of a texel of the mask. */
export const MAX_LIGHTS = 32;

/**
 * The shader's light table starts with these vectors: three rows that give a point's mask pixel (times w) and w; the
 * two depth terms and the depth tolerance; the lights whose shadows are fading, as two halves of 16 bits, and the
 * mask's last pixel; and the softness, in pixels at w = 1 and in units of w.
 */
export const HEADER_VECTORS = 6;

/**
 * Each light then has: its position and 1 / range, or its direction and -1; diffuse colour and the light left in
 * shadow; specular colour and radius; a spot's direction and the cosine of its half angle, or -2; a spot's exponent,
 * glTF scale and offset, and the falloff type.
 */
export const LIGHT_VECTORS = 5;
export const TABLE_VECTORS = HEADER_VECTORS + MAX_LIGHTS * LIGHT_VECTORS;

// The `shadowDraw` uniform holds the bits of the lights that may shine on the mesh, in two halves; one of these ways to
// read the mask, or a negative number for a figure to write out in place of a colour; and whether to compare depths.
export const UNSHADOWED = 0;
/** The surface is in the mask's depth buffer, so where no texel fits it is thinner than one, and the best will do. */
export const NEAREST_FIT = 1;
/** The surface may be hidden in the mask's depth buffer. Where no texel fits, it is lit. */
export const EXACT_FIT = 2;

const DEFINITIONS = `
uniform sampler2D shadowMask;
uniform depth2D shadowDepth;
ivec2 shadowTexel(vec2 pixel) {
  return clamp(ivec2(floor(pixel)), ivec2(0), ivec2(TABLE[4].zw));
}
uint shadowBits(ivec2 texel) {
  uvec4 bytes = uvec4(texelFetch(shadowMask, texel, 0) * 255. + .5);
  return bytes.r | (bytes.g << 8u) | (bytes.b << 16u) | (bytes.a << 24u);
}
float shadowMisfit(ivec2 texel, vec3 surface, vec2 slope) {
  float stored = depthFetch(shadowDepth, texel, 0);
  return abs(stored - TABLE[3].x - surface.z - dot(vec2(texel) + .5 - surface.xy, slope));
}`;

// With multisampling, a triangle shades pixels whose centres show another surface. Those take the neighbouring texel
// whose depth fits best, which leaves no fringe; two packed constants hold the steps to them, nearest first.
//
// The loop visits only the lights that reach the pixel. It tests at both ends for SwiftShader, which runs one round too
// many without the test at the bottom, and loses the sums of pixels that finish early without the one at the top.
const writeLoop = (): string => `
{
  vec4 shadowPoint = vec4(fragmentInputs.vPositionW, 1.);
  float shadowW = dot(TABLE[2], shadowPoint);
  vec3 surface = vec3(dot(TABLE[0], shadowPoint), dot(TABLE[1], shadowPoint), TABLE[3].y) / shadowW;
  vec2 slope = vec2(dFdx(surface.z) / dFdx(surface.x), dFdy(surface.z) / dFdy(surface.y));
  uint lit = 0xffffffffu;
  float fit = .5 * (abs(slope.x) + abs(slope.y)) + abs(surface.z) * TABLE[3].z + 2e-6;
  bool masked = uniforms.shadowDraw.z > 0.;
  ivec2 best = shadowTexel(surface.xy);
  if (uniforms.shadowDraw.w > 0.) {
    float least = 1e30;
    for (uint n = 0u; n < 9u; n++) {
      ivec2 beside = shadowTexel(surface.xy + vec2(float((0x22161u >> (n * 2u)) & 3u), float((0x28215u >> (n * 2u)) & 3u)) - 1.);
      float misfit = shadowMisfit(beside, surface, slope);
      if (misfit < least) { least = misfit; best = beside; }
      if (least <= fit) { break; }
    }
    masked = uniforms.shadowDraw.z == ${NEAREST_FIT}. || least < 4. * fit;
  }
  if (masked) { lit = shadowBits(best); }
  uint pending = lit;
#ifdef SHADOW_SOFT
  uint taps[16];
  int tapCount = 1;
  taps[0] = lit;
  float turn = 6.2832 * fract(52.9829 * fract(dot(floor(surface.xy), vec2(.0671106, .0058372))));
  for (int n = 1; n < 16 && masked; n++) {
    float angle = turn + 2.39996 * float(n);
    float radius = min(TABLE[5].x / shadowW, 32.) * sqrt(float(n) / 15.);
    ivec2 tap = shadowTexel(surface.xy + radius * vec2(cos(angle), sin(angle)));
    if (shadowMisfit(tap, surface, slope) < fit + abs(surface.z) * TABLE[5].y / shadowW) {
      taps[tapCount] = shadowBits(tap);
      pending |= taps[tapCount];
      tapCount++;
    }
  }
#endif
  pending |= uint(TABLE[4].x) | (uint(TABLE[4].y) << 16u);
  pending &= uint(uniforms.shadowDraw.x) | (uint(uniforms.shadowDraw.y) << 16u);
#if defined(PBR) && defined(SPECULARTERM)
  vec3 coloredFresnel = vec3(0.);
#endif
  for (int n = 0; n < ${MAX_LIGHTS} && pending != 0u; n++) {
    uint bit = pending & (~pending + 1u);
    pending ^= bit;
    int row = ${HEADER_VECTORS} + ${LIGHT_VECTORS} * ((floatBitsToInt(float(bit)) >> 23u) - 127);
    vec4 place = TABLE[row];
    vec4 tint = TABLE[row + 1];
#ifdef SHADOW_SOFT
    float share = 0.;
    for (int k = 0; k < tapCount; k++) { share += float((taps[k] & bit) != 0u); }
    share /= float(tapCount);
#else
    float share = float((lit & bit) != 0u);
#endif
    share = mix(tint.a, 1., share);
    vec3 ray = place.xyz;
    if (place.w >= 0.) {
      ray = fragmentInputs.vPositionW - place.xyz;
      float falloff = max(0., 1. - length(ray) * place.w);
#ifdef PBR
      float model = TABLE[row + 4].w;
#ifdef USEPHYSICALLIGHTFALLOFF
      if (model == 0.) { model = 1.; }
#elif defined(USEGLTFLIGHTFALLOFF)
      if (model == 0.) { model = 2.; }
#endif
      if (model == 1.) { falloff = computeDistanceLightFalloff_Physical(dot(ray, ray)); }
      if (model == 2.) { falloff = computeDistanceLightFalloff_GLTF(dot(ray, ray), place.w * place.w); }
#endif
#ifdef SHADOW_SPOTS
      vec4 cone = TABLE[row + 3];
      if (cone.w > -2.) {
        vec4 beam = TABLE[row + 4];
        float cosine = max(dot(cone.xyz, normalize(ray)), 1e-7);
        float spot = step(cone.w, cosine) * pow(cosine, beam.x);
#ifdef PBR
        if (model == 1.) { spot = computeDirectionalLightFalloff_Physical(cone.xyz, -normalize(ray), cone.w); }
        if (model == 2.) { spot = computeDirectionalLightFalloff_GLTF(cone.xyz, -normalize(ray), beam.y, beam.z); }
#endif
        falloff *= spot;
      }
#endif
      share *= falloff;
    }
    vec4 loop_vLightData = vec4(ray, 1.);
    vec4 loop_vLightDiffuse = vec4(tint.rgb * share, 1.);
    vec4 loop_vLightSpecular = TABLE[row + 2] * vec4(share, share, share, 1.);
    BABYLON_LIGHT
    if (pending == 0u) { break; }
  }
}`;

const FIGURE = `
if (uniforms.shadowDraw.z < 0.) {
  int figureId = int(-uniforms.shadowDraw.z) - 1;
  fragmentOutputs.color = vec4(float(figureId & 255), float(figureId >> 8u), 0., 0.) / 255.;
}`;

/**
 * The code for each point of a Standard or PBR fragment shader. Every light goes through Babylon's own code for a
 * directional light, with its falloff and shadow folded into its colour, so it shades exactly as Babylon would.
 */
export function lightLoopCode(wgsl: boolean): Record<string, string> {
  const table = wgsl
    ? `struct ShadowLights { table: array<vec4f, ${TABLE_VECTORS}> };\nvar<uniform> shadowLights: ShadowLights;\nuniform shadowDraw: vec4f;`
    : `uniform vec4 shadowTable[${TABLE_VECTORS}];\nuniform vec4 shadowDraw;`;
  const convert = (code: string): string =>
    translate(code, wgsl).replace(/TABLE/g, wgsl ? 'shadowLights.table' : 'shadowTable');
  const babylonLight = (ShaderStore.GetIncludesShadersStore(wgsl ? WGSL : GLSL).lightFragment ?? '')
    .replace(/light\{X\}\./g, 'loop_')
    .replace(/\{X\}/g, '_LOOP');
  const loop = convert(writeLoop()).replace('BABYLON_LIGHT', () => `\n${babylonLight}`);
  return {
    CUSTOM_FRAGMENT_DEFINITIONS: `#ifdef LIGHT_LOOP\n${table}${convert(DEFINITIONS)}\n#endif`,
    '!aggShadow=aggShadow/numLights;': `\n#ifdef LIGHT_LOOP${loop}\n#endif\n$0`,
    CUSTOM_FRAGMENT_MAIN_END: `#if defined(LIGHT_LOOP) && !defined(PREPASS)${convert(FIGURE)}\n#endif`,
  };
}
