import { EngineError } from '@engine/math';
import { checkRange } from '@engine/math/check';
import { refuseOtherFormats } from '../read/identify';
import { checkScale, toBytes, type FileContent, type ReadOptions } from '../read/input';
import { createNameDecoder } from '../read/names';
import { Report } from '../read/report';
import { toEightBit } from '../read/unicode';
import type { SceneData } from '../scene/types';
import { unpack } from './mszip';
import { buildScene } from './scene';
import { readBinary, readText } from './tokens';
import { TreeBuilder } from './tree';

const HEADER_BYTES = 16;

/** How to read a DirectX file. */
export interface ParseXOptions extends ReadOptions {
  /**
   * How many of the ticks in which keys are timed make a second.
   * @defaultValue what the file states; otherwise 4800 or 30, whichever suits its keys, with a warning
   */
  ticksPerSecond?: number;
}

/**
 * Reads a DirectX `.x` file, whether text, binary or compressed: its frames, meshes, materials and skins, and a clip for
 * each animation set. The file is left-handed, so its (x, y, z) becomes (x, y, -z).
 * @example const { nodes, materials, clips } = parseX(bytes);
 */
export function parseX(content: FileContent, options: ParseXOptions = {}): SceneData {
  const { encoding, ticksPerSecond } = options;
  const scale = checkScale(options.scale);
  if (ticksPerSecond !== undefined) checkRange('ticksPerSecond', ticksPerSecond, 1e-3, 1e9, 'BAD_ARGUMENT');
  const file = toEightBit(toBytes(content));
  const header = /^(\s*)xof \d{4}(txt |bin |tzip|bzip)00(32|64)/.exec(String.fromCharCode(...file.subarray(0, 64)));
  if (!header) {
    refuseOtherFormats(file, 'x');
    const message = 'This is not a DirectX file: it does not open like "xof 0303txt 0032". Export it as .x again.';
    throw new EngineError('WRONG_FORMAT', message);
  }
  const [, blank, form, floatBits] = header;
  const isPacked = form.endsWith('zip');
  const isText = form.startsWith('t');
  const bytes = isPacked ? unpack(file, blank.length + HEADER_BYTES) : file;
  const start = isPacked ? 0 : blank.length + HEADER_BYTES;

  const report = new Report(isText ? bytes : undefined);
  const decodeName = createNameDecoder(encoding, report);
  const tree = new TreeBuilder(report);
  if (isText) readText(bytes, start, tree, decodeName, report);
  else readBinary(bytes, start, tree, decodeName, Number(floatBits) / 8);
  tree.keepNumbers();
  const scene = buildScene(tree.root, { scale, ticksPerSecond }, report);
  const end = Math.max(0, bytes.length - 1);
  if (tree.isOpen && !scene.nodes.some(({ mesh }) => mesh) && scene.clips.length === 0) {
    throw report.error(
      'TRUNCATED',
      end,
      'The file ends inside an object, before its first triangle. Export or download it again.',
    );
  }
  if (tree.isOpen)
    report.warn('TRUNCATED', end, 'The file ends inside an object, so it may be cut short. What came before was kept.');
  return { ...scene, warnings: report.finish() };
}
