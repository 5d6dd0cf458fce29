import type { Vec3Like } from '@engine/math';
import type { Numbers } from '../world/numbers';

/** What the player asks of a tool in this step. */
export interface ToolInput {
  /** The point of the ground that is aimed at. */
  readonly at: Vec3Like;
  readonly pressed: boolean;
  /** From -1 for clockwise to 1 for anticlockwise. */
  readonly turn: number;
  /** The level way that the camera looks. */
  readonly forward: Vec3Like;
}

/** A tool in the player's hand. */
export interface Tool {
  step(dt: number, input: ToolInput): void;
  /** What it needs to go on from where it is. */
  save?(): Numbers;
  /** Whether putting it away would spill sand. */
  isLoaded?(): boolean;
  dispose(): void;
}

export type ToolName =
  'foot' | 'walker' | 'wheel' | 'bucket' | 'rake' | 'pour' | 'dig' | 'smooth' | 'model' | 'drop' | 'tunnel';
