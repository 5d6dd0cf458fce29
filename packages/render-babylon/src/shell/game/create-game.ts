import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import { RegisterStandardMaterial } from '@babylonjs/core/Materials/standardMaterial.pure.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import { Scene } from '@babylonjs/core/scene.pure.js';
import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { createInput } from '../input/create-input';
import type { Input } from '../input/input';
import { CanvasSize } from './canvas-size';
import { createEngine } from './create-engine';
import { startFrameLoop } from './frame-loop';
import { toggleFullscreen } from './fullscreen';
import type { Game, GameOptions, GameStats, Interpolated } from './game';
import { InterpolatedNode } from './interpolated-node';
import { followGameClock } from './scene-clock';

/** A hidden page's timers may be a second apart, so its steps catch up on more than a frame's do. */
const MAX_HIDDEN_TICK = 2;
const STATS_WEIGHT = 0.1;

/**
 * Makes an engine, a scene and input for a canvas, and runs `update` at a fixed rate. It follows the canvas's size,
 * pauses while the page is hidden, and recovers from a lost context.
 * @param canvas - The canvas, as `document.querySelector('canvas')` gives it.
 * @example const game = await createGame(canvas, { update(dt) { box.rotation.y += dt; } });
 */
export async function createGame(canvas: HTMLCanvasElement | null, options: GameOptions = {}): Promise<Game> {
  if (typeof canvas?.getContext !== 'function') {
    throw new EngineError('NO_CANVAS', 'createGame was given no canvas. Put a <canvas> in the page before it runs.');
  }
  const { stepRate = 60, maxFrameTime = 0.25, maxPixelRatio = 2 } = options;
  const limits = {
    stepTime: 1 / checkRange('stepRate', stepRate, 1, 1000),
    maxFrameTime: checkRange('maxFrameTime', maxFrameTime, 0.001, 60),
    maxPixelRatio: checkRange('maxPixelRatio', maxPixelRatio, 0.1, Infinity),
  };
  const input = createInput(canvas, options);
  try {
    const game = new SteppedGame(canvas, await createEngine(canvas, options), input, options, limits);
    if (options.autoStart ?? true) game.start();
    return game;
  } catch (error) {
    input.dispose();
    throw error;
  }
}

class SteppedGame implements Game {
  readonly scene: Scene;
  readonly stats: GameStats = { frameMs: 0, fps: 0, scriptMs: 0, triangles: 0 };
  paused = false;
  private steps = 0;
  /** Steps that are due and not yet run. */
  private owed = 0;
  /** Where between the last two steps the next frame lies. Stepping by hand shows the latest one. */
  private alpha = 1;
  frameTime = 0;
  private contextLost = false;
  private stopLoop: (() => void) | undefined;
  /** Replaced, not changed, so that a node may come or go in the middle of a frame. */
  private nodes: readonly InterpolatedNode[] = [];
  private readonly size: CanvasSize;

  constructor(
    readonly canvas: HTMLCanvasElement,
    readonly engine: AbstractEngine,
    readonly input: Input,
    private readonly options: GameOptions,
    private readonly limits: { stepTime: number; maxFrameTime: number; maxPixelRatio: number },
  ) {
    RegisterStandardMaterial(); // Meshes without a material are drawn with it.
    this.scene = new Scene(engine);
    this.scene.useRightHandedSystem = options.rightHanded ?? true;
    this.scene.skipPointerMovePicking = true;
    // Babylon makes the canvas focusable. The ring that this brings means something only where keys need the focus.
    if (options.keys !== 'focus') canvas.style.outline ||= 'none';
    this.size = new CanvasSize(canvas, engine, limits.maxPixelRatio);
    followGameClock(this.scene, this);
    engine.onContextLostObservable.add(() => (this.contextLost = true));
    engine.onContextRestoredObservable.add(() => (this.contextLost = false));
  }

  get time(): number {
    return this.steps * this.limits.stepTime;
  }

  get resolutionScale(): number {
    return this.size.scale;
  }

  set resolutionScale(scale: number) {
    this.size.scale = checkRange('resolutionScale', scale, 0.05, 4);
  }

  start(): void {
    const hiddenTick = (seconds: number): void => this.runDueSteps(Math.min(seconds, MAX_HIDDEN_TICK));
    this.stopLoop ??= startFrameLoop(
      (seconds) => this.advance(seconds),
      this.options.pauseWhenHidden === false ? hiddenTick : undefined,
    );
  }

  stop(): void {
    this.stopLoop?.();
    this.stopLoop = undefined;
  }

  step(count = 1): void {
    for (let step = 0; step < count && !this.scene.isDisposed; step++) {
      for (let i = 0; i < this.nodes.length; i++) this.nodes[i].remember();
      this.scene.incrementRenderId(); // Babylon would otherwise give the world matrices of the last frame.
      this.input.poll();
      this.options.update?.(this.limits.stepTime, this);
      this.steps++;
    }
    this.alpha = 1;
  }

  advance(seconds: number): void {
    const began = performance.now();
    const dt = Math.min(checkRange('seconds', seconds, 0, Infinity), this.limits.maxFrameTime);
    this.runDueSteps(dt);
    this.draw(dt);
    if (seconds === 0) return;
    const { stats } = this;
    const weight = stats.frameMs === 0 ? 1 : STATS_WEIGHT;
    stats.frameMs += (seconds * 1000 - stats.frameMs) * weight;
    stats.scriptMs += (performance.now() - began - stats.scriptMs) * weight;
    stats.fps = 1000 / stats.frameMs;
  }

  draw(dt = this.limits.stepTime): void {
    const { nodes, scene } = this;
    if (scene.isDisposed) return;
    this.frameTime = checkRange('dt', dt, 0, Infinity);
    this.input.pollLook(dt);
    for (let i = 0; i < nodes.length; i++) nodes[i].blend(this.alpha);
    try {
      this.options.draw?.(dt, this.alpha, this);
      this.render();
    } finally {
      for (let i = 0; i < nodes.length; i++) nodes[i].restore();
    }
  }

  ready(): Promise<void> {
    return this.scene.whenReadyAsync(true);
  }

  interpolate(node: TransformNode): Interpolated {
    const tracked = this.nodes.find((other) => other.node === node) ?? new InterpolatedNode(node);
    const stop = (): void => {
      this.nodes = this.nodes.filter((other) => other !== tracked);
    };
    stop();
    this.nodes = [...this.nodes, tracked];
    node.onDisposeObservable.addOnce(stop);
    return { snap: () => tracked.remember(), stop };
  }

  toggleFullscreen(element?: Element): Promise<boolean> {
    return toggleFullscreen(this.canvas, element);
  }

  dispose(): void {
    this.stop();
    this.size.dispose();
    this.input.dispose();
    if (!this.engine.isDisposed) this.engine.dispose();
  }

  private runDueSteps(seconds: number): void {
    const { paused, options } = this;
    if (paused || !options.update) this.input.poll();
    if (paused) return;
    this.owed += seconds / this.limits.stepTime;
    // The slack keeps rounding from turning one step a frame into none and then two.
    const due = Math.floor(this.owed + 1e-6);
    this.owed -= due; // First, so that an update that throws leaves no backlog.
    for (let step = 0; step < due && !this.paused; step++) {
      if (options.update) this.step();
      else this.steps++;
    }
    this.alpha = Math.max(0, this.owed);
  }

  private render(): void {
    const { engine, scene } = this;
    if (this.contextLost || scene.isDisposed || !(scene.activeCamera ?? scene.activeCameras?.length)) return;
    this.size.apply();
    engine.beginFrame();
    // Babylon's physics keeps to the engine's time, which runs on in a pause.
    const holdsPhysics = this.paused && scene.physicsEnabled;
    if (holdsPhysics) scene.physicsEnabled = false;
    try {
      scene.render();
    } finally {
      if (holdsPhysics) scene.physicsEnabled = true;
    }
    engine.endFrame();
    this.stats.triangles = scene.getActiveIndices() / 3;
  }
}
