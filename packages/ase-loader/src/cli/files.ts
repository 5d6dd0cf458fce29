import { readdirSync, readFileSync, realpathSync, statSync, type Dirent } from 'node:fs';
import { isAbsolute, join, relative, sep } from 'node:path';
import { findTexture } from '../scene/texture-paths';

const IMAGE = /\.(png|jpe?g|tga|bmp|dds|webp|tiff?|gif|pcx)$/i;
/** A model saved in a home folder should not have the whole disk searched for its images. */
const MOST_ENTRIES_SEARCHED = 50_000;

function readFolder(folder: string): Dirent[] {
  try {
    return readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
  } catch {
    return [];
  }
}

/** Whether a link leads to a file that is itself inside `root`. */
function staysInside(root: string, link: string): boolean {
  try {
    const path = relative(realpathSync(root), realpathSync(link));
    return !isAbsolute(path) && path.split(sep)[0] !== '..' && statSync(link).isFile();
  } catch {
    return false;
  }
}

/** The matching files under `root`, shallowest first, as paths from it. Hidden files and links that leave it are left out. */
export function listFiles(root: string, pattern: RegExp, mostEntries = Infinity): string[] {
  const files: string[] = [];
  const folders = [''];
  let entries = 0;
  for (let i = 0; i < folders.length && entries < mostEntries; i++) {
    for (const entry of readFolder(join(root, folders[i]))) {
      const path = folders[i] + entry.name;
      entries++;
      if (entry.name.startsWith('.') || entry.name === 'node_modules') continue;
      if (entry.isDirectory()) folders.push(`${path}/`);
      else if (pattern.test(path) && (entry.isFile() || staysInside(root, join(root, path)))) files.push(path);
    }
  }
  return files;
}

/** Reads images from folders. A path from a model only ever picks among the files listed there: it is never opened. */
export class ImageFinder {
  private readonly listings = new Map<string, string[]>();

  read(path: string, folders: string[]): Uint8Array | undefined {
    for (const folder of folders) {
      const files = this.listings.get(folder) ?? listFiles(folder, IMAGE, MOST_ENTRIES_SEARCHED);
      this.listings.set(folder, files);
      const file = findTexture(path, files);
      if (file !== undefined) return readFileSync(join(folder, file));
    }
    return undefined;
  }
}
