// #region open
import { readLevel, type Level } from '@engine/math/levels';

const input = document.body.appendChild(document.createElement('input'));
const notes = document.body.appendChild(document.createElement('p'));

function show({ name, meshes, warnings }: Level): void {
  notes.textContent = [`${name} has ${meshes.length} meshes.`, ...warnings].join(' ');
}
function showError(error: Error): void {
  notes.textContent = error.message;
}

// From the player: one file, a level with its side files, or a zip.
input.type = 'file';
input.multiple = true;
input.onchange = () => readLevel(input.files ?? []).then(show, showError);

// From your server. Side files are fetched from the same folder.
export const openCastle = () => readLevel(new URL('levels/castle.gltf', location.href)).then(show, showError);
// #endregion open
