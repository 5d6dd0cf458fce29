import { LEVEL_UNITS } from '@engine/math/levels';
import type { LevelRequest, OpenedLevel } from '../levels/level-job';
import { byId, make, showAll } from './dom';

/** A level that the dialog can be about. */
type Subject = Pick<LevelRequest, 'source'> & LevelRequest['reading'] & Pick<OpenedLevel, 'summary' | 'warnings'>;

const form = (): HTMLFormElement => byId('level-form');
let inPlay: Subject | null = null;
let shown: Subject | null = null;

/** Lets the player correct the units and the up axis that were guessed for their level. */
export function setUpLevelDialog(onSubmit: (request: LevelRequest) => void): void {
  const { metresPerUnit, up } = form();
  metresPerUnit.append(...LEVEL_UNITS.map((unit) => new Option(unit.name, String(unit.metresPerUnit))));
  form().addEventListener('submit', () => {
    if (shown)
      onSubmit({ source: shown.source, reading: { metresPerUnit: Number(metresPerUnit.value), up: up.value } });
  });
  byId('level').addEventListener('close', () => fill(inPlay));
}

/** Makes the dialog be about the level in play. Without one, the buttons that open it are hidden. */
export function describeLevel(level: Subject | null): void {
  fill((inPlay = level));
  showAll('[data-opens=level]', level !== null);
}

/** Opens the dialog on a file in which no floor was found. Once it closes, it is about the level in play again. */
export function askAboutLevel({ source, reading }: LevelRequest): void {
  fill({ source, ...reading, summary: 'No floor was found.', warnings: [] });
  byId<HTMLDialogElement>('level').showModal();
}

function fill(level: Subject | null): void {
  shown = level;
  if (!level) return;
  byId('level-summary').textContent = `${level.source.name}: ${level.summary}`;
  byId('level-warnings').replaceChildren(...level.warnings.map((warning) => make('li', warning)));
  form().metresPerUnit.value = String(level.metresPerUnit ?? 1);
  form().up.value = level.up ?? 'y';
}
