import type { Settings, SettingsStore } from '../settings';
import { byId } from './dom';

type Field = HTMLInputElement | HTMLSelectElement;

/** Keeps a form's fields and the settings of the same names equal, both ways. Returns those names. */
export function bindForm(id: string, settings: SettingsStore): string[] {
  const form = byId<HTMLFormElement>(id);
  const fields = [...form.querySelectorAll<Field>('[name]')];
  form.addEventListener('submit', (event) => event.preventDefault());
  for (const field of fields) field.addEventListener('input', () => settings.change({ [field.name]: read(field) }));
  settings.follow((values) => {
    for (const field of fields) write(field, values[field.name as keyof Settings]);
  });
  return fields.map((field) => field.name);
}

function read(field: Field): unknown {
  if (field.type === 'checkbox') return (field as HTMLInputElement).checked;
  return field.type === 'range' ? Number(field.value) : field.value;
}

function write(field: Field, value: unknown): void {
  if (field.type === 'checkbox') (field as HTMLInputElement).checked = value === true;
  else if (field.type === 'radio') (field as HTMLInputElement).checked = field.value === String(value);
  else if (field.value !== String(value)) field.value = String(value);
}
