import { byId, make, whenChanged } from './dom';

const MOST_NOTICES = 3;

/** A button in a notice. */
export interface NoticeAction {
  label: string;
  act(): void;
}

/** Shows a message for long enough to read it. */
export function notify(text: string, kind: 'news' | 'problem' = 'news', action?: NoticeAction): void {
  const list = byId('notices');
  const notice = make('p', text);
  notice.className = kind;
  if (action) {
    notice.appendChild(make('button', action.label)).addEventListener('click', () => {
      notice.remove();
      action.act();
    });
  }
  list.append(notice);
  if (list.children.length > MOST_NOTICES) list.firstElementChild?.remove();
  // Opening it anew puts it over any dialog that has opened since.
  list.togglePopover(false);
  list.togglePopover(true);
  setTimeout(() => notice.remove(), (action ? 20_000 : kind === 'problem' ? 8000 : 3000) + text.length * 50);
}

export function reportProblem(error: unknown, action?: NoticeAction): void {
  notify(error instanceof Error ? error.message : String(error), 'problem', action);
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

/** Shows or hides the progress bar's Cancel button. */
export function offerCancel(isOffered: boolean): void {
  byId('cancel').hidden = !isOffered;
}

/** Nothing outside an open dialog can be clicked, so the progress bar goes into the one in front. */
export function keepProgressIn(dialog: HTMLElement | undefined): void {
  const parent = dialog ?? document.body;
  if (byId('progress').parentElement !== parent) parent.append(byId('progress'));
}

export function hideProgress(): void {
  byId('progress').hidden = true;
}
