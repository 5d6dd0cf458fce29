import { Buffer } from '@babylonjs/core/Buffers/buffer.pure.js';
import { Color3 } from '@babylonjs/core/Maths/math.color.pure.js';
import type { ShaderMaterial } from '@babylonjs/core/Materials/shaderMaterial.js';
import { Mesh } from '@babylonjs/core/Meshes/mesh.pure.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Vec3Like } from '@engine/math';
import { checkRange } from '../check-number';
import { BURST_SHADER } from './burst-shader';
import { readColor, type ColorLike } from './color';
import { createShaderMaterial } from './shader-material';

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

/** Options of {@link createBursts}. Those of a burst become the pool's defaults. */
export interface BurstPoolOptions extends BurstOptions {
  /** The most particles alive at once. Past it, the oldest make way. @defaultValue 2048 */
  capacity?: number;
  /** Adds their light to the picture, as sparks do. @defaultValue false */
  additive?: boolean;
  /** The share of a particle's radius over which its edge fades: small for drops, 1 for smoke. @defaultValue 0.3 */
  softness?: number;
}

/** A pool of particles, drawn in one call and moved on the GPU. */
export interface Bursts {
  /** The mesh that draws them. */
  readonly mesh: Mesh;
  /** Starts a burst. */
  emit(at: Vec3Like, options?: BurstOptions): void;
  /** Removes every particle. */
  clear(): void;
  /** Frees the pool. Disposing of the scene does so too. */
  dispose(): void;
}

const ATTRIBUTES = ['birth', 'flight', 'tint', 'shape'];
const STRIDE = 16;
const ALPHA_ADD = 1;
/** The shader divides by the drag, and less than this would lose too many digits there. */
const MIN_DRAG = 0.02;

/**
 * Makes a pool for particle bursts. It costs no script time between bursts, and no draw call while empty.
 * @example const smoke = createBursts(scene, { softness: 1, gravity: -1, size: 0.1, endSize: 0.6, life: 2 });
 */
export function createBursts(scene: Scene, options: BurstPoolOptions = {}): Bursts {
  return new BurstPool(scene, options);
}

const sharedPools = new WeakMap<Scene, Bursts>();

/**
 * Throws a burst of particles from a point, using a pool that the scene shares.
 * @example burst(scene, hit.point, { color: '#f0a', direction: hit.normal });
 */
export function burst(scene: Scene, at: Vec3Like, options?: BurstOptions): void {
  let pool = sharedPools.get(scene);
  if (!pool || pool.mesh.isDisposed()) sharedPools.set(scene, (pool = createBursts(scene)));
  pool.emit(at, options);
}

class BurstPool implements Bursts {
  readonly mesh: Mesh;
  private readonly material: ShaderMaterial;
  private readonly capacity: number;
  private readonly particles: Float32Array;
  private readonly buffer: Buffer;
  private readonly color = new Color3();
  /** Seconds since the pool was last empty. Starting again keeps it small enough for the shader's floats. */
  private time = 0;
  private lastDeath = 0;
  /** Particles emitted since then, and how many of them the GPU has. The slots are used as a ring. */
  private emitted = 0;
  private uploaded = 0;

  constructor(
    scene: Scene,
    private readonly defaults: BurstPoolOptions,
  ) {
    const { capacity = 2048, additive = false, softness = 0.3 } = defaults;
    this.capacity = Math.floor(checkRange('capacity', capacity, 1, 1_000_000));
    checkRange('softness', softness, 0, 1);
    this.particles = new Float32Array(this.capacity * STRIDE);
    this.buffer = new Buffer(scene.getEngine(), this.particles, true, STRIDE, false, true);

    this.material = createShaderMaterial('bursts', scene, BURST_SHADER, {
      attributes: ['position', ...ATTRIBUTES],
      uniforms: ['view', 'projection', 'time', 'softness'],
      needAlphaBlending: true,
    });
    this.material.setFloat('softness', Math.max(0.01, softness));
    if (additive) this.material.alphaMode = ALPHA_ADD;

    const mesh = (this.mesh = new Mesh('bursts', scene));
    mesh.setVerticesData('position', [-1, -1, 0, 1, -1, 0, 1, 1, 0, -1, 1, 0]);
    mesh.setIndices([0, 1, 2, 0, 2, 3]);
    ATTRIBUTES.forEach((kind, i) => mesh.setVerticesBuffer(this.buffer.createVertexBuffer(kind, 4 * i, 4)));
    mesh.material = this.material;
    mesh.alwaysSelectAsActiveMesh = true;
    mesh.isPickable = mesh.applyFog = false;
    const observers = [
      scene.onBeforeRenderObservable.add(() => this.advance(scene.getEngine().getDeltaTime() / 1000)),
      // Before the camera, not the frame: that takes in bursts from other observers of the frame.
      scene.onBeforeCameraRenderObservable.add(() => this.upload()),
    ];
    mesh.onDisposeObservable.addOnce(() => {
      for (const observer of observers) observer.remove();
      this.buffer.dispose();
      this.material.dispose();
    });
    this.clear();
    this.material.isReady(mesh); // Starts compiling, so that the first burst is not missed.
  }

  emit(at: Vec3Like, options: BurstOptions = this.defaults): void {
    const { defaults, particles } = this;
    const count = Math.min(this.capacity, checkRange('count', options.count ?? defaults.count ?? 24, 0, Infinity));
    const life = checkRange('life', options.life ?? defaults.life ?? 0.6, 0.001, 3600);
    const tint = options.color ?? defaults.color;
    const { r, g, b } = tint ? readColor(tint, this.color) : this.color.setAll(1);
    const opacity = options.opacity ?? defaults.opacity ?? 1;
    const speed = options.speed ?? defaults.speed ?? 3;
    const size = options.size ?? defaults.size ?? 0.06;
    const endSize = options.endSize ?? defaults.endSize ?? size;
    const gravity = options.gravity ?? defaults.gravity ?? 9.8;
    const drag = Math.max(MIN_DRAG, options.drag ?? defaults.drag ?? 1);
    const direction = options.direction ?? defaults.direction;
    const lowestCos = Math.cos(Math.min(Math.PI, options.spread ?? defaults.spread ?? (direction ? 1 : Math.PI)));

    // Directions are drawn about the Y axis, on the side away from `direction`, and then mirrored onto it.
    const length = direction ? Math.sqrt(direction.x ** 2 + direction.y ** 2 + direction.z ** 2) : 0;
    const axisY = direction && length > 0 ? direction.y / length : 1;
    const side = axisY < 0 ? 1 : -1;
    const mirrorX = direction && length > 0 ? direction.x / length : 0;
    const mirrorY = axisY - side;
    const mirrorZ = direction && length > 0 ? direction.z / length : 0;
    const mirrorScale = 2 / (mirrorX * mirrorX + mirrorY * mirrorY + mirrorZ * mirrorZ);

    for (let n = 0; n < count; n++) {
      const cos = 1 - Math.random() * (1 - lowestCos);
      const sin = Math.sqrt(1 - cos * cos);
      const angle = 2 * Math.PI * Math.random();
      const x = sin * Math.cos(angle);
      const y = cos * side;
      const z = sin * Math.sin(angle);
      const along = (x * mirrorX + y * mirrorY + z * mirrorZ) * mirrorScale;
      const pace = speed * (0.3 + 0.7 * Math.random());
      const bulk = 0.6 + 0.8 * Math.random();
      let i = (this.emitted++ % this.capacity) * STRIDE;
      particles[i++] = at.x;
      particles[i++] = at.y;
      particles[i++] = at.z;
      particles[i++] = this.time;
      particles[i++] = (x - along * mirrorX) * pace;
      particles[i++] = (y - along * mirrorY) * pace;
      particles[i++] = (z - along * mirrorZ) * pace;
      particles[i++] = life * (0.6 + 0.4 * Math.random());
      particles[i++] = r;
      particles[i++] = g;
      particles[i++] = b;
      particles[i++] = opacity;
      particles[i++] = size * bulk;
      particles[i++] = endSize * bulk;
      particles[i++] = gravity;
      particles[i] = drag;
    }
    this.lastDeath = Math.max(this.lastDeath, this.time + life);
    this.mesh.forcedInstanceCount = Math.min(this.emitted, this.capacity);
    this.mesh.isVisible = this.emitted > 0;
  }

  clear(): void {
    this.time = this.lastDeath = this.emitted = this.uploaded = 0;
    this.material.setFloat('time', 0);
    this.mesh.isVisible = false;
  }

  dispose(): void {
    this.mesh.dispose();
  }

  private advance(dt: number): void {
    if (this.emitted === 0) return;
    this.time += dt;
    if (this.time > this.lastDeath) this.clear();
    else this.material.setFloat('time', this.time);
  }

  private upload(): void {
    const fresh = Math.min(this.emitted - this.uploaded, this.capacity);
    if (fresh === 0) return;
    const first = (this.emitted - fresh) % this.capacity;
    this.uploadSlots(first, Math.min(first + fresh, this.capacity));
    if (first + fresh > this.capacity) this.uploadSlots(0, first + fresh - this.capacity);
    this.uploaded = this.emitted;
  }

  private uploadSlots(first: number, end: number): void {
    // Buffer.updateDirectly would drop the copy that Babylon restores a lost context from.
    const target = this.buffer.getBuffer();
    const slots = this.particles.subarray(first * STRIDE, end * STRIDE);
    if (target) this.mesh.getEngine().updateDynamicVertexBuffer(target, slots, first * STRIDE * 4);
  }
}
