import { SCORED_FIGURE, type Mode, type Player } from '../../sim';
import type { View } from '../../net';
import type { Palette } from '../palette';
import { inTeam, make } from './dom';

export const GOALS: Record<Mode, string> = {
  turf: 'Paint more ground than they do',
  classic: 'The least stained team wins',
  zone: 'Stand in the ring, on your own colour',
  free: 'Just you, no bots and no clock',
};

const HEADINGS = {
  hits: 'Hits',
  taken: 'Taken',
  tags: 'Soaks',
  painted: 'Painted',
  stained: 'Stained',
  points: 'Points',
};
const UNITS: Record<Mode, string> = { free: '', turf: '', classic: ' stained', zone: ' points' };

/** A team's score, or a share of it while it is counted up. */
export function formatScore({ mode, score }: View, team: number, share = 1): string {
  return `${Math.round(score[team] * share)}${mode === 'turf' ? ' m²' : ''}`;
}

/** The same, with what it counts. */
export function formatTotal(view: View, team: number, share = 1): string {
  return formatScore(view, team, share) + UNITS[view.mode];
}

/** A team's players, the best first. */
export function rankTeam({ mode, players }: View, team: number): Player[] {
  const merit = (player: Player): number =>
    mode === 'classic' ? player.hits - player.taken : player[SCORED_FIGURE[mode]];
  return players.filter((player) => player.active && player.team === team).sort((a, b) => merit(b) - merit(a));
}

/** A table for each team. Its last column adds up to the team's score. */
export function tabulateScores(view: View, palette: Palette): HTMLElement[] {
  const columns = [...new Set(['hits', 'taken', 'tags', 'painted', SCORED_FIGURE[view.mode]] as const)];
  return [0, 1].map((team) => {
    const rows = rankTeam(view, team).map((player) => {
      const cells = columns.map((column) => `${player[column]}${column === 'painted' ? ' m²' : ''}`);
      const row = make(
        'tr',
        ...[player.bot ? `${player.name} (bot)` : player.name, ...cells].map((cell) => make('td', cell)),
      );
      row.classList.toggle('me', player.slot === view.me);
      return row;
    });
    const table = make(
      'table',
      make('caption', palette.names[team], make('b', formatTotal(view, team))),
      make('tr', make('th', 'Player'), ...columns.map((column) => make('th', HEADINGS[column]))),
      ...rows,
    );
    table.className = 'team-table';
    return inTeam(team, table);
  });
}
