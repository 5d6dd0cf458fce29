import { LEVEL_UNITS } from '@engine/math/levels';
import type { LevelRequest } from '../levels/level-job';
import { byId, showAll } from './dom';

const form = (): HTMLFormElement => byId('level-form');

/** Lets the player correct the units and the up axis that were guessed for their level. */
export function bindLevelDialog(onSubmit: (reading: LevelRequest['reading']) => void): void {
  const { metresPerUnit, up } = form();
  metresPerUnit.append(...LEVEL_UNITS.map((unit) => new Option(unit.name, String(unit.metresPerUnit))));
  form().addEventListener('submit', () => onSubmit({ metresPerUnit: Number(metresPerUnit.value), up: up.value }));
}

/** Fills that dialog in, and shows the buttons that open it. */
export function describeLevel(summary: string, { metresPerUnit = 1, up = 'y' }: LevelRequest['reading']): void {
  byId('level-summary').textContent = summary;
  form().metresPerUnit.value = String(metresPerUnit);
  form().up.value = up;
  showAll('[data-opens=level]', true);
}

/** Takes those buttons away again. */
export function forgetLevel(): void {
  showAll('[data-opens=level]', false);
}
