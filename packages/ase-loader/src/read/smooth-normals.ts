/** Values that the corners of triangles pick from. */
export interface CornerAttribute {
  values: Float32Array;
  /** The row of `values` for each corner, or -1 where it has none. */
  corners: Int32Array;
}

/** Triangles, and what decides where they shade smoothly. */
export interface SmoothingInput {
  triangles: Int32Array;
  /** One bit for each smoothing group of each triangle. A triangle in none is flat. */
  groups: Int32Array;
  /** For each vertex, the one that stands for it, where a format splits vertices at UV seams. */
  joined?: Uint32Array;
}

/**
 * Normals from smoothing groups. Around a vertex, faces that are linked through shared groups get one normal, weighted
 * by their angles there, so that it does not depend on how polygons were cut into triangles.
 */
export function smoothNormals(positions: Float32Array, input: SmoothingInput): CornerAttribute {
  const { corners, count } = findFans(positions.length / 3, input);
  const { triangles } = input;
  const values = new Float32Array(count * 3);
  for (let i = 0; i < triangles.length; i += 3) {
    const a = triangles[i] * 3;
    const b = triangles[i + 1] * 3;
    const c = triangles[i + 2] * 3;
    const ux = positions[b] - positions[a];
    const uy = positions[b + 1] - positions[a + 1];
    const uz = positions[b + 2] - positions[a + 2];
    const vx = positions[c] - positions[a];
    const vy = positions[c + 1] - positions[a + 1];
    const vz = positions[c + 2] - positions[a + 2];
    const x = uy * vz - uz * vy;
    const y = uz * vx - ux * vz;
    const z = ux * vy - uy * vx;
    const area = Math.sqrt(x * x + y * y + z * z);
    if (!(area > 0 && area < Infinity)) continue;
    const along = ux * vx + uy * vy + uz * vz;
    const angleA = Math.atan2(area, along);
    const angleB = Math.atan2(area, ux * ux + uy * uy + uz * uz - along);
    for (let k = 0; k < 3; k++) {
      const weight = (k === 0 ? angleA : k === 1 ? angleB : Math.PI - angleA - angleB) / area;
      const at = corners[i + k] * 3;
      values[at] += x * weight;
      values[at + 1] += y * weight;
      values[at + 2] += z * weight;
    }
  }
  for (let i = 0; i < values.length; i += 3) {
    const length = Math.sqrt(values[i] ** 2 + values[i + 1] ** 2 + values[i + 2] ** 2);
    // Faces without area, or that cancel out, point nowhere. Any unit vector is better than NaN in a shader.
    for (let k = 0; k < 3; k++) values[i + k] = length > 1e-20 ? values[i + k] / length : k % 2;
  }
  return { values, corners };
}

/**
 * Numbers the sets of corners that share a normal. A vertex has a list of fans whose groups do not overlap, so at most
 * 32, and the work is linear however many faces meet there.
 */
function findFans(
  vertexCount: number,
  { triangles, groups, joined }: SmoothingInput,
): { corners: Int32Array; count: number } {
  // Fans count from 1, so that 0 ends a list.
  const first = new Int32Array(vertexCount);
  const next = new Int32Array(triangles.length + 1);
  const fanGroups = new Int32Array(triangles.length + 1);
  let fans = 0;
  for (let i = 0; i < triangles.length; i++) {
    const own = groups[(i / 3) | 0];
    if (own === 0) continue;
    const vertex = joined ? joined[triangles[i]] : triangles[i];
    let kept = 0;
    for (let fan = first[vertex], previous = 0; fan !== 0; fan = next[fan]) {
      if (fanGroups[fan] & own && kept !== 0) {
        fanGroups[kept] |= fanGroups[fan];
        next[previous] = next[fan];
        continue;
      }
      if (fanGroups[fan] & own) kept = fan;
      previous = fan;
    }
    if (kept === 0) {
      kept = ++fans;
      next[kept] = first[vertex];
      first[vertex] = kept;
    }
    fanGroups[kept] |= own;
  }
  const corners = new Int32Array(triangles.length);
  for (let i = 0; i < triangles.length; i++) {
    const own = groups[(i / 3) | 0];
    if (own === 0) {
      corners[i] = i % 3 === 0 ? fans++ : corners[i - 1];
      continue;
    }
    let fan = first[joined ? joined[triangles[i]] : triangles[i]];
    while (!(fanGroups[fan] & own)) fan = next[fan];
    corners[i] = fan - 1;
  }
  return { corners, count: fans };
}
