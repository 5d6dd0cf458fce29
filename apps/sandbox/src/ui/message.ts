const element = document.querySelector('#message') as HTMLElement;
let timer: number | undefined;

/** Shows a line for a while, or hides the last one. */
export function say(text?: string): void {
  clearTimeout(timer);
  element.textContent = text ?? '';
  element.hidden = !text;
  element.className = '';
  if (text) timer = window.setTimeout(() => say(), 5000);
}

/** Shows what went wrong, until the next message or a click on it. */
export function sayError(error: unknown): void {
  say(error instanceof Error ? error.message : String(error));
  clearTimeout(timer);
  element.className = 'error';
}

/** Shows what was left out of a file, until the next message or a click on it. */
export function sayWarning(text: string): void {
  say(text);
  clearTimeout(timer);
}

element.addEventListener('click', () => say());
