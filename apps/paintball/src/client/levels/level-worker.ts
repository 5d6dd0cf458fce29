import { EngineError } from '@engine/math';
import { serveWorker } from '@engine/math/worker';
import { ONLINE_LEVEL } from '../../net/wire/level';
import { prepareLevel, readLevelFile } from '../../sim/level';
import { encodeStack, stackLevelImages } from '../shading/image-stack';
import type { LevelRequest, OpenedLevel } from './level-job';

serveWorker({
  async prepare({ source, reading }: LevelRequest, job): Promise<OpenedLevel> {
    if ('url' in source && !URL.canParse(source.url)) {
      throw new EngineError('LEVEL_NOT_FETCHED', `"${source.address}" is not the address of a level. Check the link.`);
    }
    const content = await ('url' in source
      ? readLevelFile(source.name, new URL(source.url))
      : readLevelFile(source.path, source.files));
    const level = prepareLevel(content, { ...reading, onProgress: job.progress });
    const warnings = new Set(content.warnings);
    const skins = await stackLevelImages(content.images, () =>
      warnings.add('An image in it could not be read, and is shown grey. Export its images as PNG, JPEG or WebP.'),
    );
    const fits = content.images.reduce((sum, { length }) => sum + length, 0) <= ONLINE_LEVEL.imageBytes;
    // A view would take its whole file along.
    const images =
      skins && !fits ? await encodeStack(skins, ONLINE_LEVEL.imageBytes) : content.images.map((image) => image.slice());
    if (skins) job.transfer(skins.pixels.buffer);
    return { ...level, warnings: [...warnings], skins, images };
  },
});
