import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { parseSettings } from '../../src/client/settings';

const KEPT = readFileSync(new URL('../fixtures/settings-v1.json', import.meta.url), 'utf8');
const DEFAULTS = parseSettings(null);

test('settings of version 1 open with every value', () => {
  const settings = parseSettings(KEPT);
  const { showFigures, ...others } = JSON.parse(KEPT).settings;
  expect(settings).toEqual({ ...others, showFigures, hasLearned: false });
  for (const [key, value] of Object.entries(others)) expect(value, key).not.toEqual(DEFAULTS[key]);
});

test('the frame time is shown only where it was asked for', () => {
  expect(DEFAULTS.showFigures).toBe(false);
  expect(parseSettings(KEPT.replace('"showFigures": false', '"showFigures": true')).showFigures).toBe(true);
});

test.each(['', 'null', '[]', '{"settings":null}', '{"settings":7}', KEPT.slice(0, 60)])(
  'damaged settings (%j) give the defaults',
  (text) => expect(parseSettings(text)).toEqual(DEFAULTS),
);

test('a bad value costs only itself', () => {
  const { settings } = JSON.parse(KEPT);
  const text = JSON.stringify({
    version: 1,
    settings: { ...settings, sensitivity: 1e9, palette: 'toString', name: 5 },
  });
  expect(parseSettings(text)).toEqual({ ...DEFAULTS, ...settings, sensitivity: 1, palette: 'standard', name: '' });
});
