export interface Button {
  label: string;
  /** An SVG path in a 24 by 24 box. */
  icon?: string;
  /** A key as `KeyboardEvent.key` names it, after `Ctrl+` or `Ctrl+Shift+` where it needs them. Command counts as Ctrl. */
  shortcut?: string;
  act(): void;
  pressed?(): boolean;
  enabled?(): boolean;
  shown?(): boolean;
}

const SVG = 'http://www.w3.org/2000/svg';

/** Fills a bar with buttons. Call the result to bring their states up to date. */
export function createButtons(bar: HTMLElement, buttons: Button[]): () => void {
  const elements = buttons.map(({ label, icon, shortcut, act }) => {
    const element = bar.appendChild(document.createElement('button'));
    element.ariaLabel = label;
    element.title = shortcut ? `${label} (${shortcut})` : label;
    if (icon) {
      const picture = element.appendChild(document.createElementNS(SVG, 'svg'));
      picture.setAttribute('viewBox', '0 0 24 24');
      picture.appendChild(document.createElementNS(SVG, 'path')).setAttribute('d', icon);
    }
    element.appendChild(document.createElement('span')).textContent = label;
    element.addEventListener('click', (event) => {
      // After a click, Space should press the tool and not this button again.
      if (event.detail > 0) element.blur();
      act();
    });
    return element;
  });

  window.addEventListener('keydown', (event) => {
    const chord = event.ctrlKey || event.metaKey ? `Ctrl+${event.shiftKey ? 'Shift+' : ''}` : '';
    const element = elements[buttons.findIndex(({ shortcut }) => shortcut === chord + event.key.toUpperCase())];
    if (!element || element.hidden || event.altKey || event.target instanceof HTMLInputElement) return;
    event.preventDefault();
    element.click();
  });

  return () =>
    buttons.forEach(({ pressed, enabled, shown }, i) => {
      const element = elements[i];
      if (pressed && element.ariaPressed !== String(pressed())) element.ariaPressed = String(pressed());
      if (enabled) element.toggleAttribute('disabled', !enabled());
      if (shown) element.toggleAttribute('hidden', !shown());
    });
}
