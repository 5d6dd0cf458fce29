import { refuseOtherFormats } from '../read/identify';
import { checkScale, toBytes, type FileContent, type ReadOptions } from '../read/input';
import { createNameDecoder } from '../read/names';
import { Report } from '../read/report';
import { toEightBit } from '../read/unicode';
import type { SceneData } from '../scene/types';
import { readFile } from './blocks/file';
import { buildScene } from './build/scene';
import { withKernel, type Kernel } from './kernel/kernel';
import { AseReader } from './text/reader';
import { STAR } from './text/values';

/** How to read an ASE file. */
export interface ParseOptions extends ReadOptions {
  /** Gets the share of the work that is done, from 0 to 1, every few megabytes. */
  onProgress?: (fraction: number) => void;
  /** Stops the work with the signal's reason. It is looked at whenever progress is reported. */
  signal?: AbortSignal;
}

/** About how much of the time goes into reading the text, before meshes are built. */
const READING_SHARE = 0.8;

/**
 * Reads a 3ds Max ASCII Scene Export into plain data, Y up. What can be mended is, and is listed in `warnings`.
 * @example const { nodes, materials, clips, warnings } = parseAse(bytes, { scale: 0.0254 });
 */
export function parseAse(content: FileContent, options: ParseOptions = {}): SceneData {
  return withKernel((kernel) => parseWith(kernel, content, options));
}

function parseWith(kernel: Kernel | undefined, content: FileContent, options: ParseOptions): SceneData {
  const { scale, encoding, onProgress, signal } = options;
  signal?.throwIfAborted();
  const factor = checkScale(scale);
  const bytes = toBytes(content);
  // Nearly every file opens with a keyword, and is spared compiling the patterns of all other formats.
  if (bytes[0] !== STAR) refuseOtherFormats(bytes, 'ase');

  const text = toEightBit(bytes);
  const report = new Report(text);
  const reader = new AseReader(text, report, createNameDecoder(encoding, report), kernel);
  reader.onProgress = (fraction) => {
    onProgress?.(fraction * READING_SHARE);
    signal?.throwIfAborted();
  };
  if (!reader.findsKnownKeyword()) {
    const remedy = 'In 3ds Max, export it as ASCII Scene Export (*.ASE).';
    throw report.error(
      'WRONG_FORMAT',
      0,
      `This is not an ASE file: it has no *3DSMAX_ASCIIEXPORT and no objects. ${remedy}`,
    );
  }
  const scene = buildScene(readFile(reader, factor), report);
  const isBare = scene.nodes.every(({ kind, mesh }) => kind === 'mesh' && !mesh) && scene.clips.length === 0;
  if (reader.truncated && isBare) {
    const cause = 'The file ends inside a block, before its first triangle.';
    throw report.error('TRUNCATED', text.length - 1, `${cause} Export or download it again.`);
  }
  onProgress?.(1);
  return scene;
}
