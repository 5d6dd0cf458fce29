import { byId, make, whenChanged } from './dom';

const MOST_NOTICES = 3;

/** Shows a message for long enough to read it. */
export function notify(text: string, kind: 'news' | 'problem' = 'news'): void {
  const list = byId('notices');
  const notice = make('p', text);
  notice.className = kind;
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.firstElementChild?.remove();
  // Opening it anew puts it over any dialog that has opened since.
  list.togglePopover(false);
  list.togglePopover(true);
  setTimeout(() => notice.remove(), (kind === 'problem' ? 8000 : 3000) + text.length * 50);
}

export function reportProblem(error: unknown): void {
  notify(error instanceof Error ? error.message : String(error), 'problem');
}

/** Says, over the game and any dialog that is open, that the line is down. It can be called every frame. */
export const showReconnecting = whenChanged((shown: boolean) => byId('reconnecting').togglePopover(shown));

/** Shows the progress bar. Without a share, it only shows that work goes on. */
export function showProgress(label: string, share?: number): void {
  const bar = byId<HTMLProgressElement>('progress-bar');
  byId('progress').hidden = false;
  byId('progress-label').textContent = label;
  if (share === undefined) bar.removeAttribute('value');
  else bar.value = share;
}

export function hideProgress(): void {
  byId('progress').hidden = true;
}
