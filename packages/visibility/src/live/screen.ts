// Where the depth buffer's samples lie, and how a camera's matrix becomes the kernel's.
//
// There is a sample at the centre of every pixel, so an opening that the screen shows is open here too. A small screen
// gets more samples between those. A multisampled screen has no one set of places to match, so there every row of
// samples is moved along a little and the rows are slanted: then a long slit is found however thin it is, even where it
// runs exactly along a row or a column, as the gap under a door does.
import { createMat4, createVec3, invertMat4, type DepthRange, type Mat4Like, type Vec3Like } from '@engine/math';
import * as layout from './layout';

/** The picture that a camera draws. */
export interface CullScreen {
  /** Its width in pixels. */
  width: number;
  /** Its height in pixels. */
  height: number;
  /** Whether it is drawn with several samples for each pixel, as with `antialias: true`. @defaultValue true */
  multisampled?: boolean;
  /** The depths that the projection gives: WebGL's, or WebGPU's `'zero-to-one'`. @defaultValue 'minus-one-to-one' */
  depthRange?: DepthRange;
  /** Whether the projection gives the greatest depth to the near plane. @defaultValue false */
  reversedDepth?: boolean;
}

/** A screen gets four or sixteen samples for a pixel while that keeps it under so many. */
const SPARE_SAMPLES = 250_000;
const SPARE_SAMPLES_MULTISAMPLED = 1_000_000;
const MOST_SAMPLES_ACROSS = 8192;
const SLANT = 1 / 64;
const SHIFTS = [-1 / 16, 7 / 16, -5 / 16, 3 / 16, -3 / 16, 5 / 16, -7 / 16, 1 / 16];
/** GPUs round corners to this many steps of a pixel. */
const GPU_STEPS = 256;
/** Eight steps of a 24-bit depth buffer, over its whole range. Surfaces closer than that may fight for a pixel. */
const DEPTH_STEPS = 2 ** -21;
/** A polygon is drawn as an occluder where it is about this share of the screen's width across. */
const LEAST_OCCLUDER = 1 / 300;

/** The settings of a frame, worked out from a camera. */
export class Screen {
  /** The size of the buffer, in samples. */
  width = 0;
  height = 0;
  /** Samples along a pixel's side, and the rise of a row for each sample along it. */
  density = 1;
  slant = 0;
  isPerspective = true;
  /** Whether the matrix is that of a left-handed world, or of a mirror image. */
  isLeftHanded = false;
  readonly matrix = createMat4();
  /** The corners of the near plane, then of the far plane: x, y, z and w, to be divided by w. */
  readonly corners = new Float64Array(32);
  private readonly inverse = createMat4();

  get tileCount(): number {
    return Math.ceil(this.width / layout.TILE_WIDTH) * Math.ceil(this.height / layout.TILE_HEIGHT);
  }

  /** Writes the settings into the kernel's memory. False where the camera or the screen is none. */
  update(viewProjection: Mat4Like, screen: CullScreen, floats: Float32Array): boolean {
    const { multisampled = true, depthRange = 'minus-one-to-one', reversedDepth = false } = screen;
    const { matrix: m } = this;
    for (let i = 0; i < 16; i++) m[i] = viewProjection[i];
    if (!(screen.width >= 1 && screen.height >= 1 && screen.width + screen.height < Infinity)) return false;
    if (!invertMat4(m, this.inverse) || !Number.isFinite(this.inverse[15])) return false;
    this.isPerspective = m[3] !== 0 || m[7] !== 0 || m[11] !== 0;
    this.findCorners(depthRange === 'zero-to-one' ? 0 : -1, reversedDepth);
    this.placeSamples(screen, multisampled, floats);
    this.writeMatrix(screen, reversedDepth, floats);
    this.writeDepths(depthRange === 'zero-to-one' ? 0 : -1, reversedDepth, floats);
    return true;
  }

  private findCorners(leastDepth: number, isReversed: boolean): void {
    const { inverse, corners } = this;
    for (let corner = 0; corner < 8; corner++) {
      const x = corner & 1 ? 1 : -1;
      const y = corner & 2 ? 1 : -1;
      const z = corner < 4 === isReversed ? 1 : leastDepth;
      for (let i = 0; i < 4; i++) {
        corners[4 * corner + i] = x * inverse[i] + y * inverse[4 + i] + z * inverse[8 + i] + inverse[12 + i];
      }
    }
  }

  private placeSamples({ width, height }: CullScreen, multisampled: boolean, floats: Float32Array): void {
    const spare = (multisampled ? SPARE_SAMPLES_MULTISAMPLED : SPARE_SAMPLES) / (width * height);
    const density = Math.min(spare >= 16 ? 4 : spare >= 4 ? 2 : 1, MOST_SAMPLES_ACROSS / Math.max(width, height));
    this.density = density;
    this.slant = multisampled ? SLANT : 0;
    floats[layout.VIEW_WIDTH >> 2] = this.width = Math.ceil(width * density);
    floats[layout.VIEW_HEIGHT >> 2] = this.height = Math.ceil(height * density + this.slant * this.width);
    floats[layout.SNAP_STEPS >> 2] = GPU_STEPS / Math.max(1, density);
    for (let row = 0; row < layout.TILE_HEIGHT; row++) {
      const hasCentres = !multisampled && (density <= 1 || row % density === density / 2);
      floats[(layout.ROW_SHIFTS >> 2) + row] = hasCentres ? 0 : SHIFTS[row];
    }
  }

  private writeMatrix(screen: CullScreen, isReversed: boolean, floats: Float32Array): void {
    const { matrix: m, density } = this;
    const offset = density > 1 ? 0 : 0.5;
    for (let i = 0; i < 16; i += 4) {
      const w = m[i + 3];
      const x = 0.5 * screen.width * density * (m[i] + w) - offset * w;
      const y = 0.5 * screen.height * density * (m[i + 1] + w) - offset * w;
      const at = (layout.VIEW_MATRIX >> 2) + i;
      floats[at] = x;
      floats[at + 1] = y + this.slant * x;
      floats[at + 2] = w;
      // Nearness is one over the distance, or with parallel sight lines 2 less the depth.
      floats[at + 3] = this.isPerspective ? +(i === 12) : 2 * w + (isReversed ? m[i + 2] : -m[i + 2]);
    }
    // Right, up and forward, in the world.
    const forward = this.isPerspective ? 3 : 2;
    const turn =
      m[forward] * (m[4] * m[9] - m[8] * m[5]) +
      m[4 + forward] * (m[8] * m[1] - m[0] * m[9]) +
      m[8 + forward] * (m[0] * m[5] - m[4] * m[1]);
    this.isLeftHanded = turn > 0 !== (isReversed && !this.isPerspective);

    const samplesAMetre = 0.5 * Math.sqrt(m[0] * m[0] + m[4] * m[4] + m[8] * m[8]);
    floats[layout.WORTH_FACTOR >> 2] = this.isPerspective ? samplesAMetre / LEAST_OCCLUDER : 0;
    floats[layout.WORTH >> 2] = this.isPerspective ? 0 : samplesAMetre / LEAST_OCCLUDER;
  }

  private writeDepths(leastDepth: number, isReversed: boolean, floats: Float32Array): void {
    const { corners, isPerspective } = this;
    let nearest = isReversed ? 3 : 2 - leastDepth;
    let leastNear = nearest;
    let farthest = isReversed ? 2 + leastDepth : 1;
    // The corners differ where the near plane is slanted, as it is for a mirror.
    if (isPerspective) {
      nearest = Math.max(corners[3], corners[7], corners[11], corners[15]);
      leastNear = Math.min(corners[3], corners[7], corners[11], corners[15]);
      farthest = Math.min(corners[19], corners[23], corners[27], corners[31]);
    }
    const slack = nearest * (isPerspective ? 1e-3 : 1e-6);
    floats[layout.NEAREST_SHOWING >> 2] = nearest + slack;
    floats[layout.NEAREST_HIDING >> 2] = leastNear - slack;
    floats[layout.FARTHEST_SHOWING >> 2] = Math.max(0, farthest - slack / 100);
    floats[layout.BIAS_FACTOR >> 2] = isPerspective ? 1 + 1e-4 : 1;
    floats[layout.BIAS >> 2] = nearest * DEPTH_STEPS;
  }

  /** The corners of the frustum's start: four at the eye, then four that are `length` past the near plane. */
  outlineEye(length: number): Vec3Like[] {
    const { corners, inverse } = this;
    const eye = [8, 9, 10].map((i) => inverse[i] / inverse[11]);
    return [0, 1, 2, 3, 4, 5, 6, 7].map((corner) => {
      const at = 4 * (corner & 3);
      const near = [0, 1, 2].map((axis) => corners[at + axis] / corners[at + 3]);
      const ray = near.map((place, axis) => (this.isPerspective ? place - eye[axis] : corners[16 + at + axis] - place));
      const end = near.map((place, axis) => place + (length * ray[axis]) / Math.hypot(...ray));
      return createVec3(...(corner >= 4 ? end : this.isPerspective ? eye : near));
    });
  }

  /** Writes the box round the near plane, where every sight line starts. */
  boundNearPlane(out: Float64Array): void {
    const { corners } = this;
    for (let axis = 0; axis < 3; axis++) {
      const a = corners[axis] / corners[3];
      const b = corners[4 + axis] / corners[7];
      const c = corners[8 + axis] / corners[11];
      const d = corners[12 + axis] / corners[15];
      out[axis] = Math.min(a, b, c, d);
      out[axis + 3] = Math.max(a, b, c, d);
    }
  }
}
