import type { Vec3Like } from '@engine/math';

/** What the player asks of a tool in this step. */
export interface ToolInput {
  /** The point of the ground that is aimed at. */
  readonly at: Vec3Like;
  readonly pressed: boolean;
  /** From -1 for clockwise to 1 for anticlockwise. */
  readonly turn: number;
}

/** A tool in the player's hand. */
export interface Tool {
  step(dt: number, input: ToolInput): void;
  dispose(): void;
}

export type ToolName = 'foot' | 'walker' | 'wheel' | 'bucket' | 'rake' | 'pour' | 'dig' | 'smooth' | 'model' | 'drop';
