/** Faces or edges in one cluster, which is the least that the GPU is asked to look at. */
export const CLUSTER_SIZE = 16;
/** Clusters in one group. */
export const GROUP_SIZE = 16;

/**
 * Numbers in the bounds of a cluster or group: a centre; the radius of its vertices; the radius of its polygons'
 * spheres; and the axis, cosine and sine of the cone around its normals. A cosine of 0 means that there is no cone.
 */
export const BOUNDS_SIZE = 10;

/** Bounds at two levels, which let whole runs of faces or edges be skipped. */
export interface Clusters {
  groups: Float32Array;
  clusters: Float32Array;
}

/** The texels of a shape, and the run of faces or edges in them that is being clustered. */
export interface Records {
  texels: Float32Array;
  first: number;
  count: number;
  /** 3 for faces, 2 for edges. The rest of a record's four numbers name polygons. */
  corners: number;
}

/** Sorts records along a Morton curve, in place, and bounds each run of them. */
export function buildClusters(records: Records, box: Float64Array): Clusters {
  sortRecords(records, box);
  return { groups: boundRuns(records, CLUSTER_SIZE * GROUP_SIZE), clusters: boundRuns(records, CLUSTER_SIZE) };
}

function sortRecords({ texels, first, count, corners }: Records, box: Float64Array): void {
  const keys = new Float64Array(count);
  const size = 2 * Math.max(box[3], box[4], box[5]) || 1;
  for (let record = 0; record < count; record++) {
    const at = (first + record) * 4;
    let code = 0;
    for (let axis = 0; axis < 3; axis++) {
      const middle = (texels[texels[at] * 4 + axis] + texels[texels[at + 1] * 4 + axis]) / 2;
      const cell = ((middle - box[axis]) / size + 0.5) * 511;
      for (let bit = 0; bit < 9; bit++) code |= ((cell >> bit) & 1) << (bit * 3 + axis);
    }
    // An open edge is a silhouette from everywhere. Keeping them apart leaves the other clusters their cones.
    if (corners === 2 && texels[at + 3] === 0) code |= 1 << 27;
    keys[record] = code * 2 ** 24 + record;
  }
  const unsorted = texels.slice(first * 4, (first + count) * 4);
  keys.sort().forEach((key, record) => {
    for (let i = 0; i < 4; i++) texels[(first + record) * 4 + i] = unsorted[(key % 2 ** 24) * 4 + i];
  });
}

function boundRuns({ texels, first, count, corners }: Records, runLength: number): Float32Array {
  const all = new Float32Array(Math.ceil(count / runLength) * BOUNDS_SIZE);
  for (let run = 0; run * runLength < count; run++) {
    const start = (first + run * runLength) * 4;
    const end = Math.min(start + runLength * 4, (first + count) * 4);
    const centre = [0, 0, 0];
    const axis = [0, 0, 0];
    for (let i = start; i < end; i++) {
      const at = Math.abs(texels[i]) * 4;
      for (let k = 0; k < 3; k++) {
        if (i % 4 < corners) centre[k] += (texels[at + k] * 4) / ((end - start) * corners);
        else axis[k] += Math.sign(texels[i]) * texels[at + k];
      }
    }
    const length = Math.hypot(...axis) || 1;
    const [x, y, z] = axis.map((value) => value / length);
    const distance = (at: number): number =>
      Math.sqrt((texels[at] - centre[0]) ** 2 + (texels[at + 1] - centre[1]) ** 2 + (texels[at + 2] - centre[2]) ** 2);
    let radius = 0;
    let outerRadius = 0;
    let cosine = 1;
    for (let i = start; i < end; i++) {
      const at = Math.abs(texels[i]) * 4;
      if (i % 4 < corners) radius = Math.max(radius, distance(at));
      else {
        if (at > 0) outerRadius = Math.max(outerRadius, distance(at + 4) + texels[at + 7]);
        cosine = Math.min(cosine, Math.sign(texels[i]) * (x * texels[at] + y * texels[at + 1] + z * texels[at + 2]));
      }
    }
    // The margins cover the GPU's rounding: a cluster that it would draw must never be skipped.
    const margin = 1e-5 * (Math.hypot(...centre) + outerRadius);
    cosine = Math.max(0, cosine - 1e-5);
    const bounds = [...centre, radius + margin, outerRadius + margin, x, y, z, cosine, Math.sqrt(1 - cosine * cosine)];
    all.set(bounds, run * BOUNDS_SIZE);
  }
  return all;
}
