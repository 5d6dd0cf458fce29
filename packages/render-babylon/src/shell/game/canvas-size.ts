import type { AbstractEngine } from '@babylonjs/core/Engines/abstractEngine.js';

/** Keeps the drawing buffer at the canvas's size on screen. */
export class CanvasSize {
  scale = 1;
  private stale = true;
  private readonly observer = new ResizeObserver(() => (this.stale = true));

  constructor(
    private readonly canvas: HTMLCanvasElement,
    private readonly engine: AbstractEngine,
    private readonly maxPixelRatio: number,
  ) {
    this.observer.observe(canvas);
    this.apply();
  }

  /** Resizing clears the canvas, so this runs just before a frame: the blank is never shown. */
  apply(): void {
    const { canvas, engine } = this;
    const level = 1 / (Math.min(devicePixelRatio, this.maxPixelRatio) * this.scale);
    if (!this.stale && level === engine.getHardwareScalingLevel()) return;
    this.stale = false;
    const { clientWidth, clientHeight } = canvas;
    engine.setHardwareScalingLevel(level);
    // A canvas that CSS gives no size takes that of its buffer, and the two would chase each other for ever.
    if (Math.abs(canvas.clientWidth - clientWidth) > 1) canvas.style.width = `${clientWidth}px`;
    if (Math.abs(canvas.clientHeight - clientHeight) > 1) canvas.style.height = `${clientHeight}px`;
  }

  dispose(): void {
    this.observer.disconnect();
  }
}
