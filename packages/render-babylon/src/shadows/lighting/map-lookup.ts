// The shader code that finds how much of a light the maps let through.
//
// There is no bias to tune, because each texel is compared with the depth that the receiver's own plane has at that
// texel's centre. The plane comes from the derivatives of the position, so it is the triangle's true one. Hardware
// filtering cannot do this: it compares four texels with one depth, and the bias that this needs lifts shadows off
// their casters' feet. Depths are 1 / w, which is linear over a plane and grows toward the light.
//
// A smooth mesh is lit a little way round onto triangles that face away from the light, and those lie in the shadow of
// their neighbours, which shows as facets. Such a point is raised just enough to see over the edge of its triangle.
// Points on triangles that face the light are never moved, so their shadows stay where rays put them. A flat
// triangle that faces away is dark wherever the maps hold it, even at its rim.
//
// It has few branches, and picks values by arithmetic. A software renderer runs both sides of every branch, and
// pays as much for the branch as for a hundred sums.
import { FACE, FACE_TEXELS, GRID_ROWS, HEADER, HEADER_VECTORS, LIGHT, LIGHT_VECTORS } from './table-layout';

/** A blocker must stand off the receiver's plane by this share of the filter's width, which covers rounding and gentle hollows. */
const SLACK = 0.55;
const SEARCH_TAPS = 16;
const FILTER_TAPS = 24;
/** Points of a spiral that turns by the golden angle cover a disc evenly. */
const NEXT_TURN = 'vec2(turn.x * -.7373688 - turn.y * .6754904, turn.x * .6754904 - turn.y * .7373688)';

const FETCH = {
  glsl: 'texelFetch(shadowMaps, ivec3(ivec2(texel + layer.xy), int(layer.z)), 0).r',
  wgsl: 'textureLoad(shadowMaps, ivec2(texel + layer.xy), int(layer.z), 0)',
};

export const writeMapLookup = (wgsl: boolean): string => `
uniform sampler2D shadowFaces;
uniform depthArray shadowMaps;
float shadowDepthAt(vec2 texel, vec4 layer) {
  float depth = ${wgsl ? FETCH.wgsl : FETCH.glsl};
#ifdef SHADOW_FIGURES
  depth *= 1. - float(layer.w < 0.) * float(float(floatBitsToInt(depth) & 255) == uniforms.shadowDraw.w);
#endif
  return depth;
}
float shadowFourTexels(vec4 layer, vec4 corners, vec4 limits, vec4 weights) {
  vec4 depths = vec4(
    shadowDepthAt(corners.xy, layer), shadowDepthAt(corners.zy, layer),
    shadowDepthAt(corners.xw, layer), shadowDepthAt(corners.zw, layer));
  return min(dot(step(limits, depths), weights), 1.);
}
#ifdef SHADOW_SOFT
vec2 shadowBlocker(vec4 layer, vec3 at, vec2 slope, vec4 spread, vec2 offset) {
  vec2 texel = floor(at.xy + offset);
  float depth = shadowDepthAt(texel, layer);
  return vec2(step(at.z + max(0., dot(texel + .5 - at.xy, slope)), depth), (depth - at.z) * spread.x + spread.y);
}
float shadowPenumbra(vec4 layer, vec3 at, vec2 slope, vec4 spread, vec2 firstTurn) {
  vec2 turn = firstTurn;
  vec2 found = vec2(0.);
  for (int n = 0; n < ${SEARCH_TAPS}; n++) {
    float share = float(n) / ${SEARCH_TAPS - 1}.;
    float away = spread.z * share * sqrt(share);
    vec2 blocker = shadowBlocker(layer, at, slope, spread, turn * away);
    found += vec2(1., blocker.y) * (blocker.x * step(away, blocker.y * 1.5 + 1.));
    turn = ${NEXT_TURN};
  }
  float width = clamp(found.y / max(found.x, 1.), 1., spread.w);
  float blocked = 0.;
  for (int n = 0; n < ${FILTER_TAPS} * int(found.x > 0.); n++) {
    float away = width * sqrt((float(n) + .5) / ${FILTER_TAPS}.);
    vec2 blocker = shadowBlocker(layer, at, slope, spread, turn * away);
    blocked += blocker.x * step(away, blocker.y * 2. + 1.);
    turn = ${NEXT_TURN};
  }
  return blocked / ${FILTER_TAPS}.;
}
#endif
float shadowFromMaps(int slot, vec3 point, vec4 surface, vec3 rounded, vec3 stepX, vec3 stepY, vec2 turn) {
  int row = ${HEADER_VECTORS} + ${LIGHT_VECTORS} * slot;
  vec4 place = TABLE[row + ${LIGHT.place}];
#if defined(PBR) || defined(SHADOW_SUNS)
  vec4 beam = TABLE[row + ${LIGHT.beam}];
#endif
#ifdef SHADOW_SUNS
  float isPlaced = step(0., place.w);
#else
  float isPlaced = 1.;
#endif
  vec3 ray = point - mix(TABLE[${HEADER.focus}].xyz, place.xyz, isPlaced);
  float far = length(ray);
  vec3 toLight = -mix(place.xyz, ray / max(far, 1e-9), isPlaced);
  float facing = dot(surface.xyz, toLight);
  float seemsLit = clamp(dot(rounded, toLight) * 20. + 2., 0., 1.);
#ifdef PBR
  float open = step(far * beam.z, 1.);
#else
  float open = step(far * place.w, 1.);
#endif
#if defined(SS_TRANSLUCENCY) || defined(SCATTERING) || defined(REFRACTED_LIGHTS)
  float shadesItself = 0.;
  float grazing = clamp(1. - abs(facing) * 16., 0., 1.);
#else
  open *= float(max(facing, seemsLit - 1e-6) >= 0.);
  float shadesItself = float(max(facing, surface.w - 1e-3 * length(stepX)) < 0.);
  float grazing = clamp(1. - facing * 16., 0., 1.) * (1. - shadesItself);
#endif
  ray += surface.xyz * (surface.w * seemsLit * max(-facing, 0.));

  vec3 size = abs(ray);
  float onX = step(max(size.y, size.z), size.x);
  float onY = (1. - onX) * step(size.z, size.y);
  vec3 major = vec3(onX, onY, 1. - onX - onY);
  float negative = step(dot(major, ray), 0.);
  vec3 axisZ = major * (1. - 2. * negative);
  vec3 axisX = major.zxy;
  float face = 2. * major.y + 4. * major.z + negative;
#ifdef SHADOW_SUNS
  axisZ = mix(place.xyz, axisZ, isPlaced);
  axisX = mix(TABLE[row + ${LIGHT.cone}].xyz, axisX, isPlaced);
  float radius = max(abs(dot(axisX, ray)), abs(dot(cross(axisZ, axisX), ray)));
  float square = max(float(floatBitsToInt(radius * beam.x) >> 23u) - 126., 0.);
  face = mix(min(square, beam.y), face, isPlaced);
  float isMapped = max(step(square, beam.y), isPlaced);
#else
  float isMapped = 1.;
#endif
  vec3 axisY = cross(axisZ, axisX);
  ivec2 record = ivec2(int(face) * ${FACE_TEXELS}, ${GRID_ROWS} + slot);
  vec4 lens = texelFetch(shadowFaces, record + ivec2(${FACE.lens}, 0), 0);
  vec4 still = texelFetch(shadowFaces, record + ivec2(${FACE.still}, 0), 0);
  vec4 rect = texelFetch(shadowFaces, record + ivec2(${FACE.movingRect}, 0), 0);
#if defined(SHADOW_SUNS) || defined(SHADOW_SOFT)
  vec4 extras = texelFetch(shadowFaces, record + ivec2(${FACE.extras}, 0), 0);
#else
  vec4 extras = vec4(0.);
#endif

  vec3 tilt = vec3(dot(axisX, surface.xyz), dot(axisY, surface.xyz), dot(axisZ, surface.xyz));
  vec3 local = vec3(dot(axisX, ray), dot(axisY, ray), dot(axisZ, ray));
  local += tilt * (1.2 * grazing * mix(1., local.z, isPlaced) / lens.x);
  float w = mix(1., local.z, isPlaced);
  vec2 uv = local.xy / w;
  float across = mix(tilt.z, dot(tilt, local), isPlaced);
  float rate = mix(extras.x, lens.w, isPlaced) / (max(abs(across), .05 * w) * lens.x);
  vec2 slope = tilt.xy * (rate * sign(across));
  float depth = max(lens.w / w - extras.x * local.z, 0.);
  vec3 alongX = axisX - axisZ * (uv.x * isPlaced);
  vec3 alongY = axisY - axisZ * (uv.y * isPlaced);
  vec2 pixel = max(abs(vec2(dot(alongX, stepX), dot(alongY, stepX))), abs(vec2(dot(alongX, stepY), dot(alongY, stepY))));
  vec2 span = clamp(pixel * (.3 * lens.x / w), vec2(.5), vec2(3.));
  float slack = depth * 2e-5 + 3e-7 + rate * ${SLACK} * (span.x + span.y);
  vec3 at = vec3((uv * lens.x + lens.yz) * isMapped + 4. * (1. - isMapped), max(depth + slack * (1. - 2. * shadesItself), 1e-7));

  vec2 low = floor(at.xy - span);
  vec4 corners = vec4(low, max(floor(at.xy + span), low + 1.));
  vec2 blend = clamp(mix(at.xy - low - .5, vec2(.5), min(span * 2. - 1., vec2(1.))), vec2(0.), vec2(1.));
  vec4 rise = (corners + .5 - at.xyxy) * slope.xyxy;
  vec4 limits = at.z + max(rise.xzxz + rise.yyww, vec4(-shadesItself * at.z * .5));
  vec4 weights = vec4(1. - blend, blend);
  weights = weights.xzxz * weights.yyww + shadesItself;
  vec2 inside = min(at.xy - rect.xy, rect.zw - at.xy);
  int layerCount = int(still.w * step(0., min(inside.x, inside.y)) * isMapped);
  vec4 stillLayer = vec4(still.xy, max(still.z, 0.), step(0., still.z) * isMapped);

#ifdef SHADOW_SOFT
  float perDepth = TABLE[row + ${LIGHT.specular}].w * lens.x / mix(extras.x, lens.w, isPlaced);
  float softness = TABLE[${HEADER.fading}].z * lens.x / w;
  vec4 spread = vec4(perDepth, softness, min(perDepth * depth * 3. + softness, extras.y), extras.y);
  for (int n = int(stillLayer.w == 0.) - 1; n < layerCount * int(open > .002) - int(open <= .002); n++) {
    vec4 layer = mix(texelFetch(shadowFaces, record + ivec2(${FACE.layers} + n, 0), 0), stillLayer, float(n < 0));
    float blocked = 0.;
    if (spread.z > 1.) { blocked = shadowPenumbra(layer, at, slope, spread, turn); }
    else { blocked = shadowFourTexels(layer, corners, limits, weights); }
    open *= 1. - blocked * abs(layer.w);
    if (n + 1 >= layerCount) { break; }
  }
#else
  if (open * stillLayer.w > 0.) { open *= 1. - shadowFourTexels(stillLayer, corners, limits, weights); }
  layerCount *= int(open > .002);
  for (int n = 0; n < layerCount; n++) {
    vec4 layer = texelFetch(shadowFaces, record + ivec2(${FACE.layers} + n, 0), 0);
    open *= 1. - abs(layer.w) * shadowFourTexels(layer, corners, limits, weights);
    if (n + 1 >= layerCount) { break; }
  }
#endif
  return open;
}`;
