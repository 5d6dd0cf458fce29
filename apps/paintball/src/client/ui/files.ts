import { make } from './dom';

/** Long enough for any browser to have started the download. */
const KEEP_MS = 60_000;

/** Such as `paintball-2026-12-31-1830.replay`, in local time. */
export function nameFile(ending: string): string {
  const [day, time] = new Date().toLocaleString('sv').split(' ');
  return `paintball-${day}-${time.slice(0, 5).replace(':', '')}.${ending}`;
}

export function saveFile(file: File): void {
  const href = URL.createObjectURL(file);
  Object.assign(make('a'), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEEP_MS);
}

/** Opens the system's share sheet. Where there is none, or it fails, the file is saved. */
export async function shareFile(file: File): Promise<void> {
  if (!navigator.canShare?.({ files: [file] })) return saveFile(file);
  await navigator.share({ files: [file] }).catch(({ name }: Error) => name === 'AbortError' || saveFile(file));
}
