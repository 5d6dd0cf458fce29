import { onFileDrop, type FileDrop } from '@engine/render-babylon';
import type { Sandbox } from '../sandbox';
import { say, sayError } from '../ui/message';
import { MODEL_FILES, readModel } from './read-model';

/** Takes models and saved sand, dropped on the page or chosen in a dialog. */
export function acceptFiles(sandbox: Sandbox): FileDrop {
  return onFileDrop(document.body, {
    accept: [...MODEL_FILES, '.sand'],
    maxBytes: 64 * 1024 * 1024,
    label: 'Drop a .glb, .obj or .ase model, or saved .sand',
    onError: sayError,
    async onFile(file) {
      if (/\.sand$/i.test(file.name)) {
        sandbox.load(file.bytes);
        return say(`Opened ${file.name}.`);
      }
      sandbox.ownModel = await readModel(file);
      if (sandbox.physics) sandbox.physics.drop({ x: 0, y: 1, z: -0.4 }, sandbox.createOwnModel());
      else sandbox.take('model');
      say(`${file.name} is now a body in the sand.`);
    },
  });
}

export function download(sandbox: Sandbox): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([sandbox.world.sand.save() as BlobPart]));
  link.download = `${sandbox.sceneName}.sand`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
