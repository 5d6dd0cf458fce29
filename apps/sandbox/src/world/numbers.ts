/** What a tool, the walker or a dropped thing needs to go on after an undo or from a save. */
export type Numbers = Record<string, number>;

/** `defaults`, with those of its numbers that were saved. A file may hold anything, so nothing else is taken. */
export function withSaved<State extends Numbers>(defaults: State, saved: Numbers | undefined): State {
  const state: Numbers = { ...defaults };
  for (const key in defaults) {
    const value = saved?.[key];
    if (typeof value === 'number' && Math.abs(value) < 1e6) state[key] = value;
  }
  return state as State;
}
