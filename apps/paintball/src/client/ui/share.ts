import type { Session } from '../../net';
import { linkTo } from '../address';
import { byId } from './dom';
import { notify } from './notices';

const LOOPBACK = /^(localhost|127(\.\d+){3}|\[::1\])$/;

/** Fills in the menu's link to a room. */
export function showLink({ room, online }: Session): void {
  byId('share').hidden = !room;
  byId<HTMLInputElement>('room-link').value = room ? linkTo(room, online?.party ?? null) : '';
  byId('share-local').hidden = !LOOPBACK.test(location.hostname);
  byId('share-how').textContent = online?.party
    ? 'Friends join your team with this link, where it has room.'
    : 'Friends join with this link, even in mid-match.';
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
