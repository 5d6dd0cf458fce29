import { BOUNDS_SIZE, CLUSTER_SIZE, GROUP_SIZE, OTHER_POLYGON, POLYGON_SPHERE, RADIUS, TEXEL } from './shape-layout';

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

/** Sorts records in place so that neighbours in space are neighbours in the list, and bounds each run of them. */
export function buildClusters(records: Records): Clusters {
  sortRecords(records);
  return { groups: boundRuns(records, CLUSTER_SIZE * GROUP_SIZE), clusters: boundRuns(records, CLUSTER_SIZE) };
}

/** A sort key holds a record's number in its lowest bits. */
const NUMBERS = 2 ** 24;

/** Splits the records along their longest axis, again and again, always between two clusters or groups. */
function sortRecords({ texels, first, count, corners }: Records): void {
  const unsorted = texels.slice(first * TEXEL, (first + count) * TEXEL);
  const middles = new Float32Array(count * 3);
  for (let i = 0; i < middles.length; i++) {
    for (let k = 0; k < corners; k++) middles[i] += texels[unsorted[Math.floor(i / 3) * TEXEL + k] * TEXEL + (i % 3)];
  }
  const order = new Uint32Array(count).map((_, record) => record);
  const keys = new Float64Array(count);
  const split = (start: number, end: number): void => {
    if (end - start <= CLUSTER_SIZE) return;
    let [axis, least, span] = [0, 0, 0];
    for (let k = 0; k < 3; k++) {
      let min = Infinity;
      let max = -Infinity;
      for (let i = start; i < end; i++) {
        min = Math.min(min, middles[order[i] * 3 + k]);
        max = Math.max(max, middles[order[i] * 3 + k]);
      }
      if (max - min > span) [axis, least, span] = [k, min, max - min];
    }
    for (let i = start; i < end; i++) {
      // An open edge is a silhouette from everywhere. Sorting those last leaves the other clusters their cones.
      const place =
        (middles[order[i] * 3 + axis] - least) / (span || 1) +
        (unsorted[order[i] * TEXEL + OTHER_POLYGON] === 0 ? 2 : 0);
      keys[i] = Math.floor(place * 0xffff) * NUMBERS + order[i];
    }
    keys.subarray(start, end).sort();
    for (let i = start; i < end; i++) order[i] = keys[i] - Math.floor(keys[i] / NUMBERS) * NUMBERS;
    const middle = start + 2 ** Math.ceil(Math.log2(end - start) - 1);
    split(start, middle);
    split(middle, end);
  };
  split(0, count);
  for (let i = 0; i < count * TEXEL; i++) texels[first * TEXEL + i] = unsorted[order[i >> 2] * TEXEL + (i & 3)];
}

function boundRuns({ texels, first, count, corners }: Records, runLength: number): Float32Array {
  const all = new Float32Array(Math.ceil(count / runLength) * BOUNDS_SIZE);
  for (let run = 0; run * runLength < count; run++) {
    const start = (first + run * runLength) * TEXEL;
    const end = Math.min(start + runLength * TEXEL, (first + count) * TEXEL);
    const centre = [0, 0, 0];
    const axis = [0, 0, 0];
    for (let i = start; i < end; i++) {
      const at = Math.abs(texels[i]) * TEXEL;
      for (let k = 0; k < 3; k++) {
        if (i % TEXEL < corners) centre[k] += (texels[at + k] * TEXEL) / ((end - start) * corners);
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
      const at = Math.abs(texels[i]) * TEXEL;
      if (i % TEXEL < corners) radius = Math.max(radius, distance(at));
      else {
        if (at > 0)
          outerRadius = Math.max(outerRadius, distance(at + POLYGON_SPHERE) + texels[at + POLYGON_SPHERE + RADIUS]);
        cosine = Math.min(cosine, Math.sign(texels[i]) * (x * texels[at] + y * texels[at + 1] + z * texels[at + 2]));
      }
    }
    // The margins cover the GPU's rounding: a cluster that it would draw must never be skipped.
    const margin = 1e-5 * (Math.hypot(...centre) + outerRadius);
    cosine = Math.max(0, cosine - 1e-5);
    const bounds = [...centre, radius + margin, outerRadius + margin, x, y, z, cosine, 1 - cosine * cosine];
    all.set(bounds, run * BOUNDS_SIZE);
  }
  return all;
}
