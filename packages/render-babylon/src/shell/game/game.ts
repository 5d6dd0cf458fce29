import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';
import type { TransformNode } from '@babylonjs/core/Meshes/transformNode.js';
import type { Scene } from '@babylonjs/core/scene.js';
import type { Input, InputOptions } from '../input/input';

/** Options of {@link createGame}, with those of its input. */
export interface GameOptions extends InputOptions {
  /** Advances the game by one step. `dt` is always the same. Without it, input is polled once a frame, before `draw`. */
  update?(dt: number, game: Game): void;
  /** Runs before each frame is rendered, `dt` seconds after the last. `alpha` is the share of a step not yet run. */
  draw?(dt: number, alpha: number, game: Game): void;
  /** Steps a second. @defaultValue 60 */
  stepRate?: number;
  /** The most seconds that one frame catches up on. A slower machine plays in slow motion. @defaultValue 0.25 */
  maxFrameTime?: number;
  /** False leaves it to you to call `start`, or `step` and `draw`. @defaultValue true */
  autoStart?: boolean;
  /** False keeps stepping, without drawing, while the page is hidden. @defaultValue true */
  pauseWhenHidden?: boolean;
  /** `auto` takes WebGPU where the browser has it, and WebGL2 otherwise. @defaultValue 'webgl' */
  renderer?: 'webgl' | 'webgpu' | 'auto';
  /** Multisamples the canvas. @defaultValue true */
  antialias?: boolean;
  /** Right-handed, as glTF and the other packages are. False gives Babylon's usual system. @defaultValue true */
  rightHanded?: boolean;
  /** The most rendered pixels to a CSS pixel, along one axis. @defaultValue 2 */
  maxPixelRatio?: number;
  /** Keeps each WebGL frame readable after it is shown, at some cost. @defaultValue false */
  preserveDrawingBuffer?: boolean;
}

/** Timings, averaged over about ten frames. */
export interface GameStats {
  /** Milliseconds from one frame to the next. */
  frameMs: number;
  /** Frames a second. */
  fps: number;
  /** Milliseconds of script in a frame: its steps, `draw`, and Babylon's rendering calls. */
  scriptMs: number;
  /** Triangles in the last frame, as Babylon counts them. */
  triangles: number;
}

/** A node that is drawn between its last two poses. */
export interface Interpolated {
  /** Call after a teleport, so that the node is not drawn on the way. */
  snap(): void;
  /** Ends the interpolation. Disposing of the node does so too. */
  stop(): void;
}

/** A canvas with an engine, a scene, input and a loop. */
export interface Game {
  /** The canvas that it draws on. */
  readonly canvas: HTMLCanvasElement;
  /** Babylon's engine. Its `getDeltaTime`, and the scene's animations, follow the game's clock. */
  readonly engine: AbstractEngine;
  /** The scene. It is drawn as soon as it has a camera. */
  readonly scene: Scene;
  /** The input, polled before each step. */
  readonly input: Input;
  /** Seconds stepped so far. */
  readonly time: number;
  /** Frame timings. */
  readonly stats: Readonly<GameStats>;
  /**
   * While true, frames are drawn, but `update` is not called, and animations, physics and particles stand still. Input is
   * then polled once a frame, before `draw`.
   */
  paused: boolean;
  /** Scales the rendered resolution; 0.5 renders a quarter of the pixels. */
  resolutionScale: number;
  /** Starts the loop. */
  start(): void;
  /** Stops the loop. */
  stop(): void;
  /** Runs steps by hand, even while paused. @param count - The number of steps; 1 by default. */
  step(count?: number): void;
  /** Draws a frame by hand. @param dt - Seconds since the last frame; one step by default. */
  draw(dt?: number): void;
  /** Does what the loop does when `seconds` have passed: runs the steps that are due, then draws. */
  advance(seconds: number): void;
  /** Resolves when the scene's textures have loaded and its shaders have compiled. */
  ready(): Promise<void>;
  /**
   * Draws a node that `update` moves between its last two poses, so that it is smooth at any frame rate. What `draw`
   * does to its position or rotation lasts for that frame only.
   */
  interpolate(node: TransformNode): Interpolated;
  /**
   * Enters or leaves fullscreen, and tells whether the page is now in it. Call it from a click or a key press.
   * @param element - What fills the screen; by default the canvas's parent where the canvas covers it, so that overlays stay.
   */
  toggleFullscreen(element?: Element): Promise<boolean>;
  /** Stops the loop and frees the scene, the engine and every listener. */
  dispose(): void;
}
