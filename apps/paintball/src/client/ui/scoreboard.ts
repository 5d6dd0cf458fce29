import type { Mode, Player } from '../../sim';
import type { View } from '../../net';
import type { Palette } from '../palette';
import { inTeam, make } from './dom';

export const GOALS: Record<Mode, string> = {
  turf: 'Paint more ground than they do',
  classic: 'The least stained team wins',
  zone: 'Stand in the ring, on your own colour',
  free: 'Just you, no bots and no clock',
};

export function formatScore({ mode, score }: View, team: number): string {
  return mode === 'turf' ? `${Math.round(score[team])} m²` : String(Math.round(score[team]));
}

/** A table for each team, with its best player first. */
export function tabulateScores(view: View, palette: Palette): HTMLElement[] {
  const merit = (player: Player): number => (view.mode === 'turf' ? player.painted : player.hits - player.taken);
  return [0, 1].map((team) => {
    const total = formatScore(view, team) + (view.mode === 'classic' ? ' stained' : '');
    const headings = [
      'Player',
      'Hits',
      'Taken',
      'Soaks',
      'Painted',
      ...(view.mode === 'classic' ? ['Stained'] : []),
    ].map((heading) => make('th', heading));
    const rows = view.players
      .filter((player) => player.active && player.team === team)
      .sort((a, b) => merit(b) - merit(a))
      .map(({ slot, name, bot, hits, taken, tags, painted, stained }) => {
        const cells = [bot ? `${name} (bot)` : name, hits, taken, tags, `${painted} m²`];
        if (view.mode === 'classic') cells.push(stained);
        const row = make('tr', ...cells.map((cell) => make('td', String(cell))));
        row.classList.toggle('me', slot === view.me);
        return row;
      });
    const table = make(
      'table',
      make('caption', palette.names[team], make('b', total)),
      make('tr', ...headings),
      ...rows,
    );
    table.className = 'team-table';
    return inTeam(team, table);
  });
}
