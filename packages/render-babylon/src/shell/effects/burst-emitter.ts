import { createRandom, type Vec3Like } from '@engine/math';
import { invalidArgument } from '@engine/math/check';
import { readColor, type ColorLike } from './color';

/** How one burst looks and moves. */
export interface BurstOptions {
  /** The particles' colour. They are not lit. @defaultValue white */
  color?: ColorLike;
  /** Their opacity, until they start to fade. @defaultValue 1 */
  opacity?: number;
  /** How many there are. @defaultValue 24 */
  count?: number;
  /** The speed of the fastest, in metres a second. @defaultValue 3 */
  speed?: number;
  /** The axis of the cone that they fly in. @defaultValue up */
  direction?: Vec3Like;
  /** Radians from that axis to the cone's edge. @defaultValue 1 with a `direction`, otherwise π */
  spread?: number;
  /** Their mean diameter at birth, in metres. @defaultValue 0.06 */
  size?: number;
  /** Their mean diameter at death. @defaultValue `size` */
  endSize?: number;
  /** Seconds that the last of them lives. @defaultValue 0.6 */
  life?: number;
  /** Downward acceleration; negative makes smoke rise. @defaultValue 9.8 */
  gravity?: number;
  /** The rate, per second, at which air slows them. @defaultValue 1 */
  drag?: number;
}

/** Numbers to a particle: the four attributes of burst-shader.ts. */
export const STRIDE = 16;

// A burst's numbers lie in a typed array, where V8 boxes none of them.
const NAMES = ['count', 'life', 'opacity', 'speed', 'size', 'endSize', 'spread', 'gravity', 'drag'] as const;
const COUNT = 0;
const LIFE = 1;
const OPACITY = 2;
const SPEED = 3;
const SIZE = 4;
const END_SIZE = 5;
const SPREAD = 6;
const GRAVITY = 7;
const DRAG = 8;
/** Stands for a default that depends on another option. */
const UNSET = -1;
const DEFAULTS = [24, 0.6, 1, 3, 0.06, UNSET, UNSET, 9.8, 1];
const WHITE = { r: 1, g: 1, b: 1 };

/** The shader divides by the drag, and less than this would lose too many digits there. */
const MIN_DRAG = 0.02;

const random = /* @__PURE__ */ createRandom(1);

/** Writes the particles of bursts into a ring of slots. */
export class BurstEmitter {
  readonly particles: Float32Array;
  /** Particles emitted since the ring was last empty, the seconds since then, and when the last of them dies. */
  emitted = 0;
  time = 0;
  lastDeath = 0;
  private readonly defaultNumbers = Float64Array.from(DEFAULTS);
  private readonly numbers = new Float64Array(NAMES.length);
  private readonly tint = new Float64Array(3);
  /** The normal of the mirror that turns the Y axis onto the burst's, then the half of that axis which it turns. */
  private readonly mirror = new Float64Array(4);
  private readonly dice = new Float64Array(5);

  constructor(
    readonly capacity: number,
    private readonly defaults: BurstOptions,
  ) {
    for (let i = 0; i < NAMES.length; i++) this.defaultNumbers[i] = defaults[NAMES[i]] ?? DEFAULTS[i];
    checkNumbers(this.defaultNumbers);
    readColor(defaults.color ?? WHITE, this.tint);
    this.particles = new Float32Array(capacity * STRIDE);
  }

  emit(at: Vec3Like, options: BurstOptions | undefined): void {
    const { defaults, numbers } = this;
    for (let i = 0; i < numbers.length; i++) numbers[i] = this.defaultNumbers[i];
    if (options) readNumbers(options, numbers);
    readColor(options?.color ?? defaults.color ?? WHITE, this.tint);
    const direction = options?.direction ?? defaults.direction;
    if (numbers[END_SIZE] === UNSET) numbers[END_SIZE] = numbers[SIZE];
    if (numbers[SPREAD] === UNSET) numbers[SPREAD] = direction ? 1 : Math.PI;
    this.aim(direction);
    this.scatter(at);
    this.lastDeath = Math.max(this.lastDeath, this.time + numbers[LIFE]);
  }

  /** Directions are drawn about the Y axis, on the side away from `direction`, and then mirrored onto it. */
  private aim(direction: Vec3Like | undefined): void {
    const { mirror } = this;
    const length = direction ? Math.sqrt(direction.x ** 2 + direction.y ** 2 + direction.z ** 2) : 0;
    const x = direction && length > 0 ? direction.x / length : 0;
    const y = direction && length > 0 ? direction.y / length : 1;
    const z = direction && length > 0 ? direction.z / length : 0;
    const side = (mirror[3] = y < 0 ? 1 : -1);
    const scale = 1 / Math.sqrt(x * x + (y - side) ** 2 + z * z);
    mirror[0] = x * scale;
    mirror[1] = (y - side) * scale;
    mirror[2] = z * scale;
  }

  private scatter(at: Vec3Like): void {
    const { numbers, particles, tint, mirror, dice } = this;
    const count = Math.min(this.capacity, numbers[COUNT]);
    const lowestCos = Math.cos(Math.min(Math.PI, numbers[SPREAD]));
    for (let n = 0; n < count; n++) {
      for (let k = 0; k < 5; k++) dice[k] = random();
      const cos = 1 - dice[0] * (1 - lowestCos);
      const sin = Math.sqrt(1 - cos * cos);
      const x = sin * Math.cos(2 * Math.PI * dice[1]);
      const y = cos * mirror[3];
      const z = sin * Math.sin(2 * Math.PI * dice[1]);
      const along = 2 * (x * mirror[0] + y * mirror[1] + z * mirror[2]);
      const pace = numbers[SPEED] * (0.3 + 0.7 * dice[2]);
      const bulk = 0.6 + 0.8 * dice[3];
      let i = (this.emitted++ % this.capacity) * STRIDE;
      particles[i++] = at.x;
      particles[i++] = at.y;
      particles[i++] = at.z;
      particles[i++] = this.time;
      particles[i++] = (x - along * mirror[0]) * pace;
      particles[i++] = (y - along * mirror[1]) * pace;
      particles[i++] = (z - along * mirror[2]) * pace;
      particles[i++] = numbers[LIFE] * (0.6 + 0.4 * dice[4]);
      particles[i++] = tint[0];
      particles[i++] = tint[1];
      particles[i++] = tint[2];
      particles[i++] = numbers[OPACITY];
      particles[i++] = numbers[SIZE] * bulk;
      particles[i++] = numbers[END_SIZE] * bulk;
      particles[i++] = numbers[GRAVITY];
      particles[i] = Math.max(MIN_DRAG, numbers[DRAG]);
    }
  }
}

/** Asks with `in` first: V8 boxes a number that it reads where it has also found none. */
function readNumbers(options: BurstOptions, out: Float64Array): void {
  if ('count' in options) out[COUNT] = options.count ?? out[COUNT];
  if ('life' in options) out[LIFE] = options.life ?? out[LIFE];
  if ('opacity' in options) out[OPACITY] = options.opacity ?? out[OPACITY];
  if ('speed' in options) out[SPEED] = options.speed ?? out[SPEED];
  if ('size' in options) out[SIZE] = options.size ?? out[SIZE];
  if ('endSize' in options) out[END_SIZE] = options.endSize ?? out[END_SIZE];
  if ('spread' in options) out[SPREAD] = options.spread ?? out[SPREAD];
  if ('gravity' in options) out[GRAVITY] = options.gravity ?? out[GRAVITY];
  if ('drag' in options) out[DRAG] = options.drag ?? out[DRAG];
  checkNumbers(out);
}

function checkNumbers(numbers: Float64Array): void {
  if (!(numbers[COUNT] >= 0)) throw invalidArgument('count', numbers[COUNT], 'a number, 0 or more');
  if (!(numbers[LIFE] >= 0.001 && numbers[LIFE] <= 3600))
    throw invalidArgument('life', numbers[LIFE], 'a number from 0.001 to 3600');
  for (let i = OPACITY; i < numbers.length; i++) {
    if (!Number.isFinite(numbers[i])) throw invalidArgument(NAMES[i], numbers[i], 'a finite number');
  }
}
