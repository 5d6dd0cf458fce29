import { serveWorker } from '@engine/math/worker';
import { prepareLevel, readLevelFile } from '../../sim/level';
import { stackImages } from '../shading/image-stack';
import type { LevelRequest, OpenedLevel } from './level-job';

/** 64 MiB of RGBA. */
const MOST_TEXELS = 2 ** 24;
const LONGEST_SIDE = 1024;

serveWorker({
  async prepare({ file, reading }: LevelRequest, job): Promise<OpenedLevel> {
    const content = await readLevelFile(file.name, file.bytes);
    const level = prepareLevel(content, { ...reading, onProgress: job.progress });
    const { images, warnings } = content;
    if (images.length === 0) return { ...level, warnings };

    const side = Math.min(LONGEST_SIDE, 2 ** Math.floor(Math.log2(MOST_TEXELS / images.length) / 2));
    const blobs = images.map((bytes) => new Blob([bytes as Uint8Array<ArrayBuffer>]));
    const skins = await stackImages(blobs, side, () =>
      warnings.push('An image in it could not be read, and is shown grey. Export its images as PNG or JPEG.'),
    );
    job.transfer(skins.pixels.buffer);
    return { ...level, warnings, skins };
  },
});
