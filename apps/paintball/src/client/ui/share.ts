import type { Session } from '../../net';
import { linkTo } from '../address';
import { byId } from './dom';
import { notify } from './notices';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Fills in the menu's link to a room, and says what a friend will not get by it. */
export function showLink({ room, arena }: Session): void {
  byId('share').hidden = !room;
  byId<HTMLInputElement>('room-link').value = room ? linkTo(room) : '';
  byId('share-local').hidden = !LOOPBACK.test(location.hostname);
  byId('share-skins').hidden = !arena.surfaces.some(({ skin }) => skin);
}

export async function copyLink(): Promise<void> {
  const field = byId<HTMLInputElement>('room-link');
  field.select();
  try {
    await navigator.clipboard.writeText(field.value);
    notify('The link is copied.');
  } catch {
    // Browsers keep the clipboard from pages on plain HTTP, as on a home network.
    notify('The link is selected. Copy it with Ctrl+C or ⌘C.');
  }
}
