import { EngineError, createRandom } from '@engine/math';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { cleanName } from '../../src/net/names';
import { Reader, Writer } from '../../src/net/wire/bytes';
import { FIELD_COUNT, packFields, unpackFields } from '../../src/net/wire/fields';
import { decodeLevel, encodeLevel } from '../../src/net/wire/level';
import { readInput, writeInput } from '../../src/net/wire/messages';
import { createInput } from '../../src/sim';
import { MOST_MOVING_PARTS } from '../../src/sim/arena/arena';
import { cleanInput } from '../../src/sim/match/input';
import { createFlare, createMatchState, createPartState } from '../../src/sim/match/state';
import { createYard } from '../sim/yard';

test('integers and text come back as they were written', () => {
  fc.assert(
    fc.property(fc.array(fc.integer()), fc.string({ unit: 'grapheme' }), (numbers, text) => {
      const reader = new Reader(
        numbers.reduce((writer, number) => writer.int(number), new Writer().text(text)).finish(),
      );
      expect([reader.text(), numbers.map(() => reader.int()), reader.left]).toEqual([text, numbers, 0]);
    }),
    { seed: 1 },
  );
});

test('any input, once cleaned, is finite and crosses the wire unchanged', () => {
  const [number, flag] = [fc.oneof(fc.double(), fc.double({ min: -4, max: 4 })), fc.boolean()];
  fc.assert(
    fc.property(
      fc.record({
        moveX: number,
        moveZ: number,
        yaw: number,
        pitch: number,
        weapon: number,
        fire: flag,
        jump: flag,
        reload: flag,
        flare: flag,
        crouch: flag,
      }),
      (input) => {
        const clean = cleanInput({ ...input, lag: 0 }, createInput());
        expect(
          Math.max(...[clean.moveX, clean.moveZ, clean.yaw / Math.PI, clean.pitch / 1.5].map(Math.abs)),
        ).toBeLessThanOrEqual(1);
        const writer = new Writer();
        writeInput(writer, clean);
        expect(cleanInput(readInput(new Reader(writer.finish())), createInput())).toEqual(clean);
      },
    ),
    { seed: 2, numRuns: 500 },
  );
});

test('the row of fields holds every number and flag of a player, and exactly fits a full match', () => {
  const state = createMatchState('turf');
  for (const player of state.players) {
    Object.entries(player).forEach(([key, value], i) => {
      if (typeof value === 'boolean') Object.assign(player, { [key]: !value });
      else if (typeof value === 'number' && key !== 'slot' && key !== 'team')
        Object.assign(player, { [key]: i + player.slot });
    });
  }
  for (let id = 0; id < 10; id++) state.flares.push({ ...createFlare(), id, age: 2 });
  for (let ticks = 0; ticks < MOST_MOVING_PARTS; ticks++) state.parts.push({ ...createPartState(), ticks });
  const fields = new Int32Array(FIELD_COUNT);
  packFields(state, fields);
  const copy = createMatchState('turf');
  unpackFields(fields, copy);
  expect(copy).toEqual(state);
  expect(fields.at(-1)).toBe(120);
});

test('a damaged level is refused with our error, or read as valid triangles', () => {
  const bytes = encodeLevel(createYard((model) => model.box('wood', 0, 0, 1, 1, 0, 1)));
  const random = createRandom(3);
  let refused = 0;
  for (let run = 0; run < 1000; run++) {
    const damaged = bytes.slice(0, run % 4 ? undefined : random() * bytes.length);
    damaged[Math.floor(random() * damaged.length)] = random() * 256;
    let parts;
    try {
      parts = decodeLevel(damaged).parts;
    } catch (error) {
      expect(error).toBeInstanceOf(EngineError);
      refused++;
      continue;
    }
    for (const { positions, indices } of parts) {
      expect(positions.every(Number.isFinite) && indices.every((index) => index < positions.length / 3)).toBe(true);
    }
  }
  expect(refused).toBeGreaterThan(250);
});

test('a level over the online limit is refused before it is sent', () => {
  const mesh = { positions: new Float32Array(3), indices: new Uint32Array(3 * 200_001) };
  expect(() => encodeLevel({ ...createYard(), mesh })).toThrow(/200001 triangles.*play it offline/);
});

test.each([
  ['<img src=x>', '<img src=x>'],
  ['  Ann\n\tLee ', 'Ann Lee'],
  ['\u202eabc\u0000\u001b', 'abc'],
  ['🎨'.repeat(400), '🎨'.repeat(16)],
  ['', 'Player'],
  [{ length: 3 }, 'Player'],
])('the name %j stays short plain text', (given, shown) => expect(cleanName(given)).toBe(shown));
