import { createInput, teamOf, type Arena, type Input, type Mode } from '../../src/sim';
import { assemble } from '../../src/sim/arena/arena';
import { Modeller } from '../../src/sim/arena/modeller';
import { Match } from '../../src/sim/match/match';
import { createMatchArena } from '../../src/sim/match/match-arena';

/** A flat square of 60 m with whatever `build` adds. Team 0 starts at z = 5 facing -Z, and team 1 at z = -5. */
export function createYard(build?: (model: Modeller) => void, night = false): Arena {
  const model = new Modeller();
  model.face('ground', [
    [-30, 0, -30],
    [-30, 0, 30],
    [30, 0, 30],
    [30, 0, -30],
  ]);
  build?.(model);
  const base = (z: number, yaw: number) => [0, 2, 4, 6].map((x) => ({ position: { x, y: 0.01, z }, yaw }));
  return {
    name: 'Yard',
    night,
    seed: null,
    ...assemble(model.parts()),
    bounds: { min: { x: -30, y: 0, z: -30 }, max: { x: 30, y: 3, z: 30 } },
    spawns: [base(5, 0), base(-5, Math.PI)],
    sandPit: null,
    lamps: [],
  };
}

/** A match past its countdown, whose players do as `inputs` say. */
export function createDuel({ arena = createYard(), mode = 'classic' as Mode, players = 2, seconds = 60 } = {}) {
  const match = new Match(createMatchArena(arena), { mode, seconds });
  const inputs: Input[] = [];
  for (let slot = 0; slot < players; slot++) {
    match.join(slot, `P${slot}`, false);
    inputs.push({ ...createInput(), yaw: match.state.players[slot].yaw });
  }
  /** Returns the events of those ticks. */
  const run = (ticks: number) => Array.from({ length: ticks }, () => (match.step(inputs), [...match.events])).flat();
  while (match.state.phase === 'countdown') run(1);
  const put = (slot: number, x: number, z: number, y = 0.01) =>
    match.place(match.state.players[slot], { position: { x, y, z }, yaw: inputs[slot].yaw });
  /** Paints the ground, or a wall, as if a slot had. */
  const paint = (slot: number, x: number, y: number, z: number, radius: number, normal = { x: 0, y: 1, z: 0 }) =>
    match.turf.paint({ position: { x, y, z }, normal, radius, team: teamOf(slot) }, slot);
  return { paint, match, state: match.state, players: match.state.players, bsp: match.arena.bsp, inputs, run, put };
}

/** How many of some events are of a type. */
export function count(events: { type: string }[], type: string) {
  return events.filter((event) => event.type === type).length;
}
