export function byId<Kind extends HTMLElement = HTMLElement>(id: string): Kind {
  const element = document.getElementById(id);
  if (!element) throw new Error(`index.html has no element with the id "${id}".`);
  return element as Kind;
}

/** Makes an element. Strings among the children become text, never markup. */
export function make<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  ...children: (Node | string)[]
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.append(...children);
  return element;
}

/** Gives an element, and all that it holds, a team's colour. */
export function inTeam<Kind extends HTMLElement>(team: number, element: Kind): Kind {
  element.dataset.team = String(team);
  return element;
}

export function onClick(selector: string, listener: (element: HTMLElement) => void): void {
  for (const element of document.querySelectorAll<HTMLElement>(selector)) {
    element.addEventListener('click', () => listener(element));
  }
}

export function showAll(selector: string, shown: boolean): void {
  for (const element of document.querySelectorAll<HTMLElement>(selector)) element.hidden = !shown;
}

/** Wraps a write to the page so that it happens only when the value has changed, and can be called every frame. */
export function whenChanged<Value>(write: (value: Value) => void): (value: Value) => void {
  let last: Value | undefined;
  return (value) => {
    if (value !== last) write((last = value));
  };
}

export function textOf(id: string): (text: string | number) => void {
  const element = byId(id);
  return whenChanged((text) => (element.textContent = String(text)));
}

export function classOf(id: string, name: string): (on: boolean) => void {
  const element = byId(id);
  return whenChanged((on) => element.classList.toggle(name, on));
}

/** Sets how full a meter is, from 0 to 1. */
export function fillOf(id: string): (share: number) => void {
  const element = byId(id);
  const write = whenChanged((percent: number) => element.style.setProperty('--fill', String(percent / 100)));
  return (share) => write(Math.round(share * 100));
}

/** Shows an element that is otherwise transparent, and fades it out. */
export function flash(element: Element, seconds: number): void {
  element.animate({ opacity: [1, 1, 0] }, seconds * 1000);
}
