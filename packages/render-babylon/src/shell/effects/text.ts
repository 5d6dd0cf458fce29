import type { Scene } from '@babylonjs/core/scene.js';
import { EngineError, type Vec3Like } from '@engine/math';
import type { ColorLike } from './color';
import { Billboard, textureFromCanvas, type Sprite } from './sprite';

/** Options of {@link createText}. */
export interface TextOptions {
  /** A CSS font. Its pixel size sets how sharp the text is. A web font is waited for. @defaultValue '600 64px sans-serif' */
  font?: string;
  /** The letters' colour. @defaultValue white */
  color?: ColorLike;
  /** Draws a dark edge that keeps the text legible on any background. @defaultValue true */
  outline?: boolean;
  /** Where its centre starts. @defaultValue the origin */
  position?: Vec3Like;
  /** The height of a line, in metres. @defaultValue 0.25 */
  size?: number;
  /** From 0 to 1. @defaultValue 1 */
  opacity?: number;
}

/** Text that faces the camera. Its `size` is the height of one line. */
export interface TextSprite extends Sprite {
  /** What it says. A newline starts a new line. */
  text: string;
}

const MAX_LENGTH = 2000;
/** Longer or taller text is drawn smaller to fit a texture this size, and keeps its size in the world. */
const MAX_PIXELS = 2048;

/**
 * Shows text, in any font and script that the browser can draw.
 * @example createText(scene, 'Exit', { font: 'italic 64px Georgia', position: door.position });
 */
export function createText(scene: Scene, text: string, options: TextOptions = {}): TextSprite {
  const { font = '600 64px sans-serif', outline = true, size = 0.25 } = options;
  if (!CSS.supports('font', font)) {
    throw new EngineError('BAD_OPTION', `"${font}" is not a CSS font. Give a size and a family, as in '64px serif'.`);
  }
  checkText(text);
  const sprite = new Billboard(scene, { ...options, size });
  const paint = (): void => {
    if (sprite.mesh.isDisposed()) return;
    const { canvas, heightInLines } = paintText(text, font, outline);
    sprite.show(textureFromCanvas(scene, canvas), true, heightInLines);
  };
  const refresh = (): void => {
    paint();
    // A font that fails to load leaves the fallback, as it does in the page.
    if (!document.fonts.check(font, text)) document.fonts.load(font, text).then(paint, () => {});
  };
  refresh();
  return Object.defineProperty(sprite as Sprite as TextSprite, 'text', {
    get: () => text,
    set(value: string) {
      if (value === text) return;
      text = checkText(value);
      refresh();
    },
  });
}

function checkText(text: string): string {
  if (typeof text === 'string' && text.length <= MAX_LENGTH) return text;
  throw new EngineError(
    'BAD_OPTION',
    `Text must be a string of at most ${MAX_LENGTH} characters. Convert or split it.`,
  );
}

function paintText(text: string, font: string, outline: boolean): { canvas: HTMLCanvasElement; heightInLines: number } {
  const canvas = document.createElement('canvas');
  const context = canvas.getContext('2d') as CanvasRenderingContext2D;
  const lines = text.split(/\r?\n/);
  context.font = font;
  const { fontBoundingBoxAscent: ascent, fontBoundingBoxDescent: descent } = context.measureText(text);
  const lineHeight = Math.max(1, ascent + descent);
  const margin = 0.15 * lineHeight;
  const width = Math.max(...lines.map((line) => context.measureText(line).width)) + 2 * margin;
  const height = lines.length * lineHeight + 2 * margin;
  const scale = Math.min(1, MAX_PIXELS / Math.max(width, height));
  canvas.width = Math.ceil(width * scale);
  canvas.height = Math.ceil(height * scale);

  context.scale(scale, scale);
  context.font = font; // Resizing reset it.
  context.textAlign = 'center';
  context.lineJoin = 'round';
  context.lineWidth = 0.6 * margin;
  context.fillStyle = '#fff';
  context.strokeStyle = '#000c';
  lines.forEach((line, row) => {
    const baseline = margin + row * lineHeight + ascent;
    if (outline) context.strokeText(line, width / 2, baseline);
    context.fillText(line, width / 2, baseline);
  });
  return { canvas, heightInLines: height / lineHeight };
}
