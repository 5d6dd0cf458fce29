// The shader code that finds how much of a light the maps let through.
//
// There is no bias to tune, because each texel is compared with the depth that the receiver's own plane has at that
// texel's centre. The plane comes from the derivatives of the position, so it is the triangle's true one. Depths
// are 1 / w, which is linear over a plane and grows toward the light.
//
// Reading texels is most of the cost. Of the four that the filter covers, two opposite ones are read first, and the
// others only if those disagree or a texel covers several pixels. Hardware comparison saved no more than that with one
// sample, which aliases where texels are smaller than pixels, and nothing with two. It also compares four texels with
// one depth, and the bias that this needs lifts shadows off their casters' feet.
//
// A smooth mesh is lit a little way round onto triangles that face away from the light, and those lie in the shadow of
// their neighbours, which shows as facets. Such a point is raised just enough to see over the edge of its triangle.
// Points on triangles that face the light are never moved, so their shadows stay where rays put them. A flat
// triangle that faces away is dark wherever the maps hold it, even at its rim.
//
// For a penumbra, a search first finds how wide the blockers around the point would make it, counting most those that
// are near and those that make it narrow. A filter of that width follows.
//
// It has few branches, and picks values by arithmetic. A software renderer runs both sides of every branch, and skips
// only the reading of textures.
import { LEAST_SIDE } from '../maps/atlas';
import {
  CONTENTS,
  FACE,
  FACE_TEXELS,
  GRID_ROWS,
  HEADER,
  HEADER_VECTORS,
  LIGHT,
  LIGHT_VECTORS,
  ROW,
  SETBACK,
  TEXEL_BASE,
} from './table-layout';

/** A blocker must stand off the receiver's plane by this share of the filter's width, which covers rounding. */
const SLACK = 0.12;
/** And by this much more where another of the filter's texels is open, since it may be only the far side of a crease. */
const CREASE_SLACK = 0.8;
/** Where texels are small, the filter reaches this share of a pixel to each side. */
const FILTER_REACH = 0.22;
/** Where the light skims a triangle, points are lifted off it by this many texels. */
const GRAZING_LIFT = 0.45;
/** Where a pixel spans less of a texel than this, a corner that the filter left out would show. */
const MAGNIFIED = 0.4;
const SEARCH_TAPS = 16;
const FILTER_TAPS = 32;
/** Each pixel turns the filter by up to this many radians, which hides its steps. A whole turn shows as a stipple. */
const JITTER = 0.12;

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
float shadowFourTexels(vec4 layer, vec4 corners, vec4 limits, vec4 weights, float needsAll, float crease) {
  vec2 first = vec2(shadowDepthAt(corners.xy, layer), shadowDepthAt(corners.zw, layer)) - limits.xw;
  vec2 second = first;
  if (abs(step(0., first.x) - step(0., first.y)) + needsAll > 0.) {
    second = vec2(shadowDepthAt(corners.zy, layer), shadowDepthAt(corners.xw, layer)) - limits.yz;
  }
  vec2 least = min(first, second);
  vec4 margin = vec4(crease * float(min(least.x, least.y) < 0.));
  return min(dot(step(margin, vec4(first.x, second, first.y)), weights), 1.);
}
#ifdef SHADOW_SOFT
vec2 shadowBlocker(vec4 layer, vec3 at, vec2 slope, vec4 spread, vec2 offset) {
  vec2 texel = floor(at.xy + offset);
  float depth = shadowDepthAt(texel, layer);
  return vec2(step(at.z + max(0., dot(texel + .5 - at.xy, slope)), depth), (depth - at.z) * spread.x + spread.y);
}
float shadowPenumbra(vec4 layer, vec3 at, vec2 slope, vec4 spread, vec2 jitter) {
  vec2 turn = vec2(1., 0.);
  vec2 found = vec2(0.);
  float isUnder = 0.;
  for (int n = 0; n < ${SEARCH_TAPS}; n++) {
    float share = float(n) / ${SEARCH_TAPS - 1}.;
    float away = spread.z * share * sqrt(share);
    vec2 blocker = shadowBlocker(layer, at, slope, spread, turn * away);
    float own = max(blocker.y, 0.);
    found += vec2(1., own) * (blocker.x * max(0., 1. - away / (own * 5. + 3.)) / (own + 1.));
    isUnder += blocker.x * float(n == 0);
    turn = shadowNextTurn(turn);
  }
  float width = clamp(found.y / max(found.x, 1e-9), 1., spread.w);
  float blocked = 0.;
  turn = normalize(vec2(1., ${JITTER} * jitter.x));
  for (int n = 0; n < ${FILTER_TAPS} * int(found.x > 0.); n++) {
    float away = width * sqrt((float(n) + .5) / ${FILTER_TAPS}.);
    vec2 blocker = shadowBlocker(layer, at, slope, spread, turn * away);
    blocked += blocker.x * max(isUnder, step(away, blocker.y * 2. + 1.));
    turn = shadowNextTurn(turn);
  }
  return blocked / ${FILTER_TAPS}.;
}
#endif
float shadowFromMaps(int slot, vec3 point, vec4 surface, vec3 rounded, vec3 stepX, vec3 stepY, vec2 turn) {
  int row = ${GRID_ROWS} + slot;
  vec4 place = texelFetch(shadowFaces, ivec2(${ROW.origin}, row), 0);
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
  float open = step(far * place.w, 1.);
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
  vec4 axis = vec4(0.);
  if (isPlaced == 0.) { axis = texelFetch(shadowFaces, ivec2(${ROW.axis}, row), 0); }
  axisZ = mix(place.xyz, axisZ, isPlaced);
  axisX = mix(axis.xyz, axisX, isPlaced);
  float radius = max(abs(dot(axisX, ray)), abs(dot(cross(axisZ, axisX), ray)));
  float square = max(float(floatBitsToInt(radius * axis.w) >> 23u) - 126., 0.);
  face = mix(min(square, -place.w - 1.), face, isPlaced);
  float isMapped = max(float(square < -place.w), isPlaced);
#else
  float isMapped = 1.;
#endif
  vec3 axisY = cross(axisZ, axisX);
  ivec2 record = ivec2(${ROW.faces} + int(face + .5) * ${FACE_TEXELS}, row);
  vec4 lens = texelFetch(shadowFaces, record + ivec2(${FACE.lens}, 0), 0);
  vec4 contents = texelFetch(shadowFaces, record + ivec2(${FACE.contents}, 0), 0);
  vec4 units = vec4(${CONTENTS.column}., ${CONTENTS.row}., ${CONTENTS.page}., ${CONTENTS.moving}.);
  vec4 still = floor(contents.x * (1. / units));
  still -= vec4(still.yzw * (units.yzw / units.xyz), 0.);
  vec2 rectY = floor(contents.yz * ${1 / TEXEL_BASE});
  vec4 rect = vec4(contents.yz - rectY * ${TEXEL_BASE}., rectY);
  float depthPerUnit = contents.w;

  vec3 tilt = vec3(dot(axisX, surface.xyz), dot(axisY, surface.xyz), dot(axisZ, surface.xyz));
  vec3 local = vec3(dot(axisX, ray), dot(axisY, ray), dot(axisZ, ray) + ${SETBACK} * lens.w * isPlaced);
  local += tilt * (${GRAZING_LIFT} * grazing * mix(1., local.z, isPlaced) / lens.x);
  float w = mix(1., local.z, isPlaced);
  vec2 uv = local.xy / w;
  float across = mix(tilt.z, dot(tilt, local), isPlaced);
  float rate = mix(depthPerUnit, lens.w, isPlaced) / (max(abs(across), .05 * w) * lens.x);
  vec2 slope = tilt.xy * (rate * sign(across));
  float depth = max(lens.w / w - depthPerUnit * local.z, 0.);
  vec3 alongX = axisX - axisZ * (uv.x * isPlaced);
  vec3 alongY = axisY - axisZ * (uv.y * isPlaced);
  vec2 pixel = max(abs(vec2(dot(alongX, stepX), dot(alongY, stepX))), abs(vec2(dot(alongX, stepY), dot(alongY, stepY))));
  pixel *= lens.x / w;
  vec2 span = clamp(pixel * ${FILTER_REACH}, vec2(.5), vec2(3.));
  float slack = depth * 2e-5 + 3e-7 + rate * ${SLACK} * (span.x + span.y);
  vec3 at = vec3((uv * lens.x + lens.yz) * isMapped + 4. * (1. - isMapped), max(depth + slack * (1. - 2. * shadesItself), 1e-7));

  vec2 low = floor(at.xy - span);
  vec2 high = max(floor(at.xy + span), low + 1.);
  vec2 blend = clamp(mix(at.xy - low - .5, vec2(.5), min(span * 2. - 1., vec2(1.))), vec2(0.), vec2(1.));
  vec2 nearest = mix(low, high, step(vec2(.501), blend));
  vec4 corners = vec4(nearest, low + high - nearest);
  blend = min(blend, 1. - blend);
  vec4 rise = (corners + .5 - at.xyxy) * slope.xyxy;
  vec4 limits = at.z + max(rise.xzxz + rise.yyww, vec4(-shadesItself * at.z * .5));
  vec4 weights = vec4(1. - blend, blend);
  weights = weights.xzxz * weights.yyww + shadesItself;
  float needsAll = step(max(pixel.x, pixel.y), ${MAGNIFIED}) + shadesItself;
  float crease = rate * ${CREASE_SLACK} * (span.x + span.y) * (1. - shadesItself);
  vec2 inside = min(at.xy - rect.xz, rect.yw - at.xy);
  int layerCount = int(mix(-1., still.w * step(0., min(inside.x, inside.y)), open * isMapped));
#ifdef SHADOW_SOFT
  float lightRadius = TABLE[${HEADER_VECTORS + LIGHT.specular} + ${LIGHT_VECTORS} * slot].w;
  float softest = texelFetch(shadowFaces, record + ivec2(${FACE.softest}, 0), 0).x;
  float perDepth = lightRadius * lens.x / mix(depthPerUnit, lens.w, isPlaced);
  float softness = TABLE[${HEADER.fading}].z * lens.x / w;
  vec4 spread = vec4(perDepth, softness, min(perDepth * depth * 3. + softness, softest), softest);
#endif

  for (int n = -int(still.z > 0.); n < layerCount; n++) {
    vec4 layer = vec4(still.xy * ${LEAST_SIDE}., still.z - 1., 1.);
    if (n >= 0) { layer = texelFetch(shadowFaces, record + ivec2(${FACE.layers} + n, 0), 0); }
#ifdef SHADOW_SOFT
    float blocked = 0.;
    if (spread.z > 1.) { blocked = shadowPenumbra(layer, vec3(at.xy, at.z + crease), slope, spread, turn); }
    else { blocked = shadowFourTexels(layer, corners, limits, weights, needsAll, crease); }
#else
    float blocked = shadowFourTexels(layer, corners, limits, weights, needsAll, crease);
#endif
    open *= 1. - blocked * abs(layer.w);
    if (n + 1 >= layerCount * int(open > .002)) { break; }
  }
  return open;
}`;
