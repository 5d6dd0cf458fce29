const IMAGE_EXTENSIONS = ['png', 'jpg', 'jpeg', 'tga', 'bmp', 'dds', 'webp'];
const MOST_FOLDERS = 8;

/**
 * The places under a model's folder where a texture may lie, from the longest tail of its path to the bare file name.
 * No tail leaves the folder: drives, servers, schemes and everything up to the last `..` are cut off.
 */
export function pathTails(path: string): string[] {
  const parts = path.trim().split(/[\\/]+/);
  // Windows ignores dots and spaces at the end of a name, so ".. " climbs too.
  const cut = parts.findLastIndex((part) => /^\.[. ]+$|:|\p{Cc}/u.test(part));
  const names = parts.slice(cut + 1).filter((part) => part !== '' && part !== '.');
  if (cut === parts.length - 1 && /^[a-z]:[^:.][^:]*$/i.test(parts[cut])) return pathTails(parts[cut].slice(2));
  return names.slice(-MOST_FOLDERS - 1).map((_, i, kept) => kept.slice(i).join('/'));
}

/** A path, and the same with each other image extension. Games swap formats without touching their models. */
export function withImageExtensions(path: string): string[] {
  const stem = path.replace(/\.[a-z0-9]{2,4}$/i, '');
  return [
    ...new Set([...(stem === path ? [] : [path]), ...IMAGE_EXTENSIONS.map((extension) => `${stem}.${extension}`)]),
  ];
}

function fold(path: string): string {
  return path.normalize('NFC').toLowerCase().replaceAll('\\', '/');
}

/**
 * Picks the file that a map means from a list of the files beside its model. It ignores case, the artist's drive and
 * folders, and if it must, the extension. The result is always one of `files`.
 * @example findTexture('C:\\art\\maps\\WOOD.BMP', ['doll.ase', 'maps/wood.png']); // 'maps/wood.png'
 */
export function findTexture(path: string, files: Iterable<string>): string | undefined {
  const listed = [...files];
  const tails = pathTails(path);
  const folded = new Map(listed.map((file) => [fold(file), file] as const).reverse());
  for (const tail of tails) {
    if (listed.includes(tail)) return tail;
    const file = withImageExtensions(tail)
      .map((name) => folded.get(fold(name)))
      .find((found) => found !== undefined);
    if (file !== undefined) return file;
  }
  // Last, the same name in a sub-folder that the path does not mention.
  const endings = tails
    .slice(-1)
    .flatMap(withImageExtensions)
    .map((name) => `/${fold(name)}`);
  return endings.flatMap((ending) => listed.filter((file) => fold(file).endsWith(ending)))[0];
}
