import type { Turf } from '../paint/turf';
import { SLOTS, TICK_RATE, type Mode, type Team } from './rules';
import type { MatchState, Player } from './state';

/** For each game, the figure of a player that adds up to their team's score. */
export const SCORED_FIGURE = {
  free: 'painted',
  turf: 'painted',
  classic: 'stained',
  zone: 'points',
} as const satisfies Record<Mode, keyof Player>;

/** A player who did best at something. */
export interface Award {
  title: string;
  slot: number;
  /** Such as "212 m² painted". */
  detail: string;
}

const AWARDS: [title: string, figure: (player: Player) => number, detail: (figure: number) => string][] = [
  ['Ring keeper', ({ points }) => points, (points) => `${count(points, 'point')} in the ring`],
  ['Decorator', ({ painted }) => painted, (area) => `${area} m² painted`],
  ['Soaker', ({ tags }) => tags, (tags) => count(tags, 'soak')],
  ['Long shot', ({ longestHit }) => longestHit, (metres) => `a hit from ${metres} m`],
  ['Skater', ({ slidTicks }) => Math.floor(slidTicks / TICK_RATE), (seconds) => `${seconds} s of sliding`],
];

/** Brings every player's painted area, and both scores, up to date. All are whole numbers, as they are shown. */
export function tally({ mode, players, score }: MatchState, turf: Turf): void {
  const figure = SCORED_FIGURE[mode];
  for (let team = 0; team < 2; team++) {
    // Rounding the running total, and not each share, makes the shares add up to the rounded whole.
    let area = 0;
    score[team] = 0;
    for (let slot = team; slot < SLOTS; slot += 2) {
      players[slot].painted = Math.round(area + turf.held[slot]) - Math.round(area);
      area += turf.held[slot];
      score[team] += players[slot][figure];
    }
  }
}

/** The team that is ahead, or -1 on equal scores. */
export function leaderOf({ mode, score }: Pick<MatchState, 'mode' | 'score'>): Team | -1 {
  const lead = (score[0] - score[1]) * (mode === 'classic' ? -1 : 1);
  return lead === 0 ? -1 : lead > 0 ? 0 : 1;
}

/** The awards of a match. Nobody gets one for a figure of 0, or for one that somebody else has equalled. */
export function awardsOf({ players }: Pick<MatchState, 'players'>): Award[] {
  return AWARDS.flatMap(([title, figure, detail]) => {
    const [best, next] = players.filter(({ active }) => active).sort((a, b) => figure(b) - figure(a));
    const isEarned = best && figure(best) > (next ? figure(next) : 0);
    return isEarned ? [{ title, slot: best.slot, detail: detail(figure(best)) }] : [];
  });
}

function count(amount: number, noun: string): string {
  return `${amount} ${noun}${amount === 1 ? '' : 's'}`;
}
