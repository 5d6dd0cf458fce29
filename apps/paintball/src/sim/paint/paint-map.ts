import { isSegmentBlocked, trianglesInBox, type Bsp } from '@engine/bsp';
import {
  addScaledVec3,
  createBox,
  dotVec3,
  readVec3,
  scaleVec3,
  setVec3,
  subtractVec3,
  type Vec3Like,
} from '@engine/math';
import { measureTriangle, type Triangles } from '../arena/arena';
import type { Team } from '../match/rules';
import { vector, type Splat } from '../match/state';
import { Blot } from './blot';
import { TEXEL, exposure } from './exposure';
import { PAGE_BYTES, PAGE_SIDE, Pages } from './pages';
import { splatSource } from './source';

const SPAN = PAGE_SIDE - 1;
/** The field runs from 0 to 1 over this distance across the paint's rim. */
const RIM = 4 * TEXEL;
/** Uneven, so that the common faces at 45° are not ties. */
const AXIS_BIAS = [1, 1.1, 1.05];
/** A shader's normal is less exact than ours, so a face this near a tie is painted along both axes. */
const TIE = 0.97;
/** How far off a face round a corner the paint passes on its way there. */
const DETOUR = 0.04;
const AXES = ['x', 'y', 'z'] as const;

const layerAt = (depth: number): number => Math.floor(depth * 8 + 0.37);

/**
 * Lasting paint as a sparse texture in world space, which needs no UVs and costs a shader three fetches however much
 * paint there is. A surface is seen along the axis that it faces most. Its paint lies in pages a metre square, kept
 * apart by the side that it faces and by layers of 12.5 cm. Each team has a distance field, so rims stay sharp.
 */
export class PaintMap extends Pages {
  private round = -1;
  private splatsDone = 0;
  private readonly blot = new Blot();
  private readonly triangles: number[] = [];
  private readonly box = createBox();
  private readonly source = vector();
  private readonly origin = vector();
  private readonly normal = vector();
  private readonly corners = [vector(), vector(), vector()];
  private readonly sample = vector();
  /** The page last written, as u, v, layer and its offset in the atlas. */
  private readonly recent = new Float64Array(4);

  constructor(
    private readonly bsp: Bsp,
    private readonly mesh: Triangles,
  ) {
    super();
  }

  /** Paints the splats that are new since the last call, at most `most` of them. A new round starts clean. */
  sync(splats: readonly Splat[], round: number, most = 10): void {
    if (round !== this.round || splats.length < this.splatsDone) {
      this.clear();
      this.round = round;
      this.splatsDone = 0;
    }
    const end = Math.min(splats.length, this.splatsDone + most);
    for (; this.splatsDone < end; this.splatsDone++) this.paint(splats[this.splatsDone], this.splatsDone);
  }

  /** The team whose paint shows at a point of a surface, from the side of `normal`, or -1. It does as the shader does. */
  teamAt(point: Vec3Like, normal: Vec3Like): Team | -1 {
    const weights = AXES.map((name, axis) => Math.abs(normal[name]) * AXIS_BIAS[axis]);
    const axis = weights.indexOf(Math.max(...weights));
    const [u, v] = [point[AXES[(axis + 1) % 3]], point[AXES[(axis + 2) % 3]]];
    const layer = layerAt(point[AXES[axis]]) * 6 + axis * 2 + Number(normal[AXES[axis]] < 0);
    const page = this.find(Math.floor(u), Math.floor(v), layer);
    if (page < 0) return -1;
    const [x, y] = [(u - Math.floor(u)) * SPAN, (v - Math.floor(v)) * SPAN];
    const first = page * PAGE_BYTES + (Math.floor(y) * PAGE_SIDE + Math.floor(x)) * 2;
    const inRow = (at: number): number => this.atlas[at] * (1 - (x % 1)) + this.atlas[at + 2] * (x % 1);
    const field = (team: Team): number =>
      inRow(first + team) * (1 - (y % 1)) + inRow(first + team + PAGE_SIDE * 2) * (y % 1);
    return field(0) > 127.5 ? 0 : field(1) > 127.5 ? 1 : -1;
  }

  private paint(splat: Splat, seed: number): void {
    const { bsp, mesh, blot, box, normal, corners, source } = this;
    const { x, y, z } = splat.position;
    blot.form(splat, seed);
    splatSource(bsp, splat, source);
    const reach = blot.reach + RIM / 2;
    setVec3(x - reach, y - reach, z - reach, box.min);
    setVec3(x + reach, y + reach, z + reach, box.max);
    this.recent[0] = NaN;
    const count = trianglesInBox(bsp, box, this.triangles);
    for (let i = 0; i < count; i++) {
      const triangle = this.triangles[i];
      if (measureTriangle(mesh, triangle, normal) === 0) continue;
      for (let corner = 0; corner < 3; corner++)
        readVec3(mesh.positions, mesh.indices[triangle * 3 + corner] * 3, corners[corner]);
      this.paintSide(splat.team);
      scaleVec3(normal, -1, normal);
      this.paintSide(splat.team);
    }
  }

  private paintSide(team: Team): void {
    const { normal, source, origin } = this;
    // Paint gets to a face that is turned away by first crossing its plane. That works round a corner, and never through a wall.
    const height = dotVec3(subtractVec3(source, this.corners[0], origin), normal);
    addScaledVec3(source, normal, Math.max(0, DETOUR - height), origin);
    if (height < DETOUR && isSegmentBlocked(this.bsp, source, origin)) return;
    const most = Math.max(
      Math.abs(normal.x) * AXIS_BIAS[0],
      Math.abs(normal.y) * AXIS_BIAS[1],
      Math.abs(normal.z) * AXIS_BIAS[2],
    );
    for (let axis = 0; axis < 3; axis++) {
      if (Math.abs(normal[AXES[axis]]) * AXIS_BIAS[axis] >= most * TIE) this.paintAlong(axis, team);
    }
  }

  /** Visits every sample that filtering can blend into the triangle, as seen along an axis. */
  private paintAlong(axis: number, team: Team): void {
    const { normal, sample, box } = this;
    const [a, b, c] = this.corners;
    const [u, v, w] = [AXES[(axis + 1) % 3], AXES[(axis + 2) % 3], AXES[axis]];
    const [au, av, aw, bu, bv, cu, cv] = [a[u], a[v], a[w], b[u], b[v], c[u], c[v]];
    const winding = Math.sign((bu - au) * (cv - av) - (bv - av) * (cu - au));
    const slopeU = -normal[u] / normal[w];
    const slopeV = -normal[v] / normal[w];
    const depthBlur = (Math.abs(slopeU) + Math.abs(slopeV)) * TEXEL + 0.002;
    const side = axis * 2 + Number(normal[w] < 0);
    const firstI = Math.floor(Math.max(box.min[u], Math.min(au, bu, cu)) * SPAN);
    const lastI = Math.ceil(Math.min(box.max[u], Math.max(au, bu, cu)) * SPAN);
    const lastJ = Math.ceil(Math.min(box.max[v], Math.max(av, bv, cv)) * SPAN);

    for (let j = Math.floor(Math.max(box.min[v], Math.min(av, bv, cv)) * SPAN); j <= lastJ; j++) {
      for (let i = firstI; i <= lastI; i++) {
        const x = i * TEXEL;
        const y = j * TEXEL;
        if (
          isBeyond(bu - au, bv - av, x - au, y - av, winding) ||
          isBeyond(cu - bu, cv - bv, x - bu, y - bv, winding) ||
          isBeyond(au - cu, av - cv, x - cu, y - cv, winding)
        )
          continue;
        const depth = aw + slopeU * (x - au) + slopeV * (y - av);
        sample.x = axis === 0 ? depth : axis === 1 ? y : x;
        sample.y = axis === 1 ? depth : axis === 2 ? y : x;
        sample.z = axis === 2 ? depth : axis === 0 ? y : x;
        const field = 0.5 + this.blot.depthAt(sample) / RIM;
        const level =
          field > 0 ? Math.round(255 * Math.min(field, exposure(this.bsp, this.origin, sample, normal))) : 0;
        if (level === 0) continue;
        for (let layer = layerAt(depth - depthBlur); layer <= layerAt(depth + depthBlur); layer++) {
          this.write(i, j, layer * 6 + side, team, level);
        }
      }
    }
  }

  /** Lays paint on a sample, in each of the pages that hold it, over the other team's. */
  private write(i: number, j: number, layer: number, team: Team, level: number): void {
    const { atlas, recent } = this;
    for (let v = Math.floor((j - 1) / SPAN); v * SPAN <= j; v++) {
      for (let u = Math.floor((i - 1) / SPAN); u * SPAN <= i; u++) {
        if (recent[0] !== u || recent[1] !== v || recent[2] !== layer) {
          recent[0] = u;
          recent[1] = v;
          recent[2] = layer;
          recent[3] = this.open(u, v, layer) * PAGE_BYTES;
        }
        const at = recent[3] + ((j - v * SPAN) * PAGE_SIDE + i - u * SPAN) * 2;
        atlas[at + team] = Math.max(atlas[at + team], level);
        atlas[at + 1 - team] = Math.min(atlas[at + 1 - team], 255 - level);
      }
    }
  }
}

/** Whether a point, taken from an edge's start, is more than a sample outside that edge. */
function isBeyond(edgeU: number, edgeV: number, u: number, v: number, winding: number): boolean {
  return (edgeU * v - edgeV * u) * winding < -(Math.abs(edgeU) + Math.abs(edgeV)) * TEXEL;
}
