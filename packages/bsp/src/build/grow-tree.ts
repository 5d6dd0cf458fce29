import { LEAF, MAX_DEPTH, type Tree } from '../bsp';

const G = globalThis as unknown as Record<string, number>;
const STRIDE = 7;
const MAX_BINS = 32;
const starts = new Int32Array(MAX_BINS);
const ends = new Int32Array(MAX_BINS);
const firstStart = new Float32Array(MAX_BINS);
const lastEnd = new Float32Array(MAX_BINS);
const boxes = new Float32Array(6 * (MAX_DEPTH + 2));

export function growTree(corners: Float32Array): Pick<Tree, 'nodes' | 'members' | 'box'> {
  const STEP = G.STEP ?? 1,
    EMPTY = G.EMPTY ?? 0.8,
    MINLEAF = G.MINLEAF ?? 2;
  const total = corners.length / 9;
  let work = new Float32Array(total * STRIDE * 4 + 64);
  let nodes = new Int32Array(total * 4 + 16);
  let planes = new Float32Array(nodes.buffer);
  let members = new Int32Array(total * 4 + 16);
  let nodeEnd = 2,
    memberEnd = 0,
    count = 0;
  const box = new Float32Array([Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]);
  for (let i = 0; i < total; i++) {
    const c = i * 9;
    const ux = corners[c + 1] - corners[c],
      uy = corners[c + 4] - corners[c + 3],
      uz = corners[c + 7] - corners[c + 6];
    const vx = corners[c + 2] - corners[c],
      vy = corners[c + 5] - corners[c + 3],
      vz = corners[c + 8] - corners[c + 6];
    if (uy * vz === uz * vy && uz * vx === ux * vz && ux * vy === uy * vx) continue;
    const w = count++ * STRIDE;
    for (let a = 0; a < 3; a++) {
      const p = corners[c + a * 3],
        q = corners[c + a * 3 + 1],
        r = corners[c + a * 3 + 2];
      box[a] = Math.min(box[a], (work[w + a] = Math.min(p, q, r)));
      box[a + 3] = Math.max(box[a + 3], (work[w + a + 3] = Math.max(p, q, r)));
    }
    work[w + 6] = i;
  }
  if (count === 0) box.fill(0);
  boxes.set(box);
  const choice = { axis: 0, plane: 0.5, flatLow: false };

  function choose(from: number, to: number, n: number, b: number): boolean {
    const items = work;
    const bins = n < MAX_BINS ? n : MAX_BINS;
    const ex = boxes[b + 3] - boxes[b],
      ey = boxes[b + 4] - boxes[b + 1],
      ez = boxes[b + 5] - boxes[b + 2];
    const area = ex * ey + ey * ez + ez * ex;
    let best = (n - STEP) * area;
    let found = false;
    for (let a = 0; a < 3; a++) {
      const low = boxes[b + a],
        high = boxes[b + a + 3];
      if (high <= low) continue;
      const cap = a === 0 ? ey * ez : a === 1 ? ex * ez : ex * ey;
      const rim = a === 0 ? ey + ez : a === 1 ? ex + ez : ex + ey;
      const scale = (bins * 0.99999) / (high - low);
      for (let k = 0; k < bins; k++) {
        starts[k] = ends[k] = 0;
        firstStart[k] = Infinity;
        lastEnd[k] = -Infinity;
      }
      for (let w = from + a; w < to; w += STRIDE) {
        const s = items[w],
          e = items[w + 3];
        const i = ((s - low) * scale) | 0,
          j = ((e - low) * scale) | 0;
        starts[i]++;
        ends[j]++;
        if (s < firstStart[i]) firstStart[i] = s;
        if (e > lastEnd[j]) lastEnd[j] = e;
      }
      let below = 0,
        above = n;
      for (let k = 0; k < bins; k++) {
        const s = firstStart[k],
          e = lastEnd[k];
        if (starts[k] > 0 && s > low) {
          const up = e <= s && s < high ? above - ends[k] : above;
          const nh = up < n - below ? n - below : up;
          let cost = below * (cap + rim * (s - low)) + nh * (cap + rim * (high - s));
          if (below === 0) cost *= EMPTY;
          if (cost < best) {
            best = cost;
            found = true;
            choice.axis = a;
            choice.plane = s;
            choice.flatLow = false;
          }
        }
        below += starts[k];
        above -= ends[k];
        if (ends[k] > 0 && e < high) {
          const down = e <= s && e > low ? below - starts[k] : below;
          const nl = down < n - above ? n - above : down;
          let cost = nl * (cap + rim * (e - low)) + above * (cap + rim * (high - e));
          if (above === 0) cost *= EMPTY;
          if (cost < best) {
            best = cost;
            found = true;
            choice.axis = a;
            choice.plane = e;
            choice.flatLow = true;
          }
        }
      }
    }
    return found;
  }

  function cut(w: number, l: number, h: number): void {
    const { axis, plane } = choice;
    const items = work;
    const c = items[w + 6] * 9;
    const p0 = corners[c + axis * 3] - plane,
      p1 = corners[c + axis * 3 + 1] - plane,
      p2 = corners[c + axis * 3 + 2] - plane;
    const lone = p0 < 0 === p1 < 0 ? 2 : p0 < 0 === p2 < 0 ? 1 : 0;
    const i = lone === 2 ? 0 : lone + 1,
      j = lone === 0 ? 2 : lone - 1;
    const pl = corners[c + axis * 3 + lone] - plane;
    const ti = pl / (pl - (corners[c + axis * 3 + i] - plane)),
      tj = pl / (pl - (corners[c + axis * 3 + j] - plane));
    const tip = pl < 0 ? l : h,
      base = pl < 0 ? h : l;
    for (let a = 0; a < 3; a++) {
      const min = items[w + a],
        max = items[w + a + 3];
      if (a === axis) {
        items[l + a] = min;
        items[l + a + 3] = plane;
        items[h + a] = plane;
        items[h + a + 3] = max;
        continue;
      }
      const v = corners[c + a * 3 + lone],
        vi = corners[c + a * 3 + i],
        vj = corners[c + a * 3 + j];
      const xi = v + (vi - v) * ti,
        xj = v + (vj - v) * tj;
      const pad = (Math.abs(xi) + Math.abs(xj)) * 1.2e-7 + (Math.abs(vi - v) + Math.abs(vj - v)) * 1e-14;
      const lo = (xi < xj ? xi : xj) - pad,
        hi = (xi < xj ? xj : xi) + pad;
      items[tip + a] = Math.min(max, Math.max(min, Math.min(lo, v)));
      items[tip + a + 3] = Math.max(min, Math.min(max, Math.max(hi, v)));
      items[base + a] = Math.min(max, Math.max(min, Math.min(lo, vi, vj)));
      items[base + a + 3] = Math.max(min, Math.min(max, Math.max(hi, vi, vj)));
    }
    items[l + 6] = items[h + 6] = c / 9;
  }

  function grow(node: number, from: number, to: number, depth: number): void {
    const n = (to - from) / STRIDE,
      b = depth * 6;
    if (n <= MINLEAF || depth === MAX_DEPTH || !choose(from, to, n, b)) {
      if (memberEnd + n > members.length) {
        const m = new Int32Array((memberEnd + n) * 2);
        m.set(members);
        members = m;
      }
      nodes[node] = (memberEnd << 2) | LEAF;
      for (let w = from; w < to; w += STRIDE) members[memberEnd++] = work[w + 6];
      nodes[node + 1] = memberEnd;
      return;
    }
    if (to + (to - from) > work.length) {
      const m = new Float32Array(to * 3);
      m.set(work);
      work = m;
    }
    if (nodeEnd + 4 > nodes.length) {
      const m = new Int32Array(nodeEnd * 2);
      m.set(nodes);
      nodes = m;
      planes = new Float32Array(m.buffer);
    }
    const { axis, plane, flatLow } = choice;
    const items = work;
    let h = from,
      l = to;
    for (let w = from; w < to; w += STRIDE) {
      const s = items[w + axis],
        e = items[w + axis + 3];
      if (s < plane && e > plane) {
        cut(w, l, h);
        l += STRIDE;
        h += STRIDE;
        continue;
      }
      let d;
      if (s < plane || (flatLow && e === plane)) {
        d = l;
        l += STRIDE;
      } else {
        d = h;
        h += STRIDE;
      }
      for (let k = 0; k < STRIDE; k++) items[d + k] = items[w + k];
    }
    const child = nodeEnd;
    nodeEnd += 4;
    nodes[node] = (child << 2) | axis;
    planes[node + 1] = plane;
    for (let k = 0; k < 6; k++) boxes[b + 6 + k] = boxes[b + k];
    boxes[b + 9 + axis] = plane;
    grow(child, to, l, depth + 1);
    for (let k = 0; k < 6; k++) boxes[b + 6 + k] = boxes[b + k];
    boxes[b + 6 + axis] = plane;
    grow(child + 2, from, h, depth + 1);
  }
  grow(0, 0, count * STRIDE, 0);
  return { nodes: nodes.slice(0, nodeEnd), members: members.slice(0, memberEnd), box };
}
