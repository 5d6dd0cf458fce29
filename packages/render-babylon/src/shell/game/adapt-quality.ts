import { checkRange } from '@engine/math/check';
import type { Game } from './game';

/** Options of {@link adaptQuality}. */
export interface QualityOptions {
  /** The frame rate to hold. @defaultValue 60 */
  targetFps?: number;
  /** The number of levels, of which 0 is the cheapest. @defaultValue 5 */
  levels?: number;
  /** The level to start on. @defaultValue the highest */
  level?: number;
  /** Applies a level, at the start and at each change. @defaultValue scales the resolution from 0.5 to 1 */
  onChange?(level: number): void;
}

/** A quality level that follows the frame rate. */
export interface Quality {
  /** The current level. Set it, with `enabled` false, for a level of the player's choice. */
  level: number;
  /** While false, the level stays where it is. */
  enabled: boolean;
  /** Stops watching the frame rate. */
  dispose(): void;
}

/** Frames are judged in batches of at least this many seconds and frames, by their median, so a hitch counts for little. */
const BATCH_SECONDS = 1;
const BATCH_FRAMES = 5;
const TOO_SLOW = 1.2;
const FAST_ENOUGH = 1.08;
/** Good batches before trying the next level up. It doubles each time that a try fails. */
const FIRST_PATIENCE = 4;
/** Power saving holds some displays at 30 Hz, which no level can mend. */
const SLOWEST_DISPLAY_MS = 36;

/**
 * Lowers the quality while frames are slow, and raises it again when they are not.
 * @example adaptQuality(game);
 * @example adaptQuality(game, { levels: 3, onChange: (level) => (grass.isVisible = level > 0) });
 */
export function adaptQuality(game: Game, options: QualityOptions = {}): Quality {
  const { targetFps = 60, levels = 5 } = options;
  const top = Math.floor(checkRange('levels', levels, 2, 100)) - 1;
  const { onChange = (to: number) => (game.resolutionScale = 0.5 + (0.5 * to) / top) } = options;
  let budget = 1000 / checkRange('targetFps', targetFps, 1, 1000);
  let level = -1;
  const batch = new Float32Array(512);
  let frames = 0;
  let elapsed = 0;
  let goodBatches = 0;
  let patience = FIRST_PATIENCE;
  let onTrial = false;
  let fall: { level: number; frameMs: number } | undefined;

  const judge = (frameMs: number): void => {
    const failedTrial = onTrial && frameMs > budget * TOO_SLOW;
    onTrial = false;
    if (failedTrial) patience *= 2;
    goodBatches = frameMs <= budget * FAST_ENOUGH ? goodBatches + 1 : 0;
    if (frameMs <= budget * TOO_SLOW) {
      fall = undefined;
      if (goodBatches < patience || level === top) return;
      quality.level++;
      onTrial = true;
    } else if (level > 0) {
      fall ??= { level, frameMs };
      quality.level--;
    } else if (fall && frameMs < SLOWEST_DISPLAY_MS && frameMs > 0.95 * fall.frameMs) {
      budget = frameMs;
      quality.level = fall.level;
    }
  };

  const observer = game.scene.onAfterRenderObservable.add(() => {
    if (!quality.enabled) return;
    batch[frames] = game.engine.getDeltaTime();
    elapsed += batch[frames++];
    if (frames < batch.length && (frames < BATCH_FRAMES || elapsed < BATCH_SECONDS * 1000)) return;
    const median = batch.subarray(0, frames).sort()[frames >> 1];
    frames = elapsed = 0;
    judge(median);
  });

  const quality: Quality = {
    enabled: true,
    get level() {
      return level;
    },
    set level(to) {
      const next = Math.round(checkRange('level', to, 0, top));
      if (next === level) return;
      level = next;
      frames = elapsed = goodBatches = 0;
      onChange(level);
    },
    dispose: () => observer.remove(),
  };
  quality.level = options.level ?? top;
  return quality;
}
