// A million moves of characters among machines in sealed rooms: pnpm soak:rooms [count] [seed]
import { report } from '@engine/test-kit/bench';
import { playInSealedRooms } from '../test/support/sealed-rooms';

const FULL = 1_000_000;
const [total = FULL, seed = 1] = process.argv.slice(2).map(Number);

const { moves, crushes, outside, inLevel, stuck } = playInSealedRooms(total, seed);
const faults = [...outside, ...inLevel, ...stuck];
console.log(`sealed rooms: ${faults.length} faults in ${moves} moves`, ...faults.slice(0, 3));
if (faults.length > 0) process.exitCode = 1;
if (total >= FULL) {
  await report('bsp', {
    title: 'Characters in sealed rooms',
    method:
      'From `pnpm --filter @engine/bsp soak:rooms`. Ten characters and six bodies share two rooms whose walls have no thickness, ' +
      'with lifts, pistons, swinging doors and turntables that drive into those walls. The characters walk, jump, crouch ' +
      'and change size at random, and one frame in fifty lasts up to a second. After every move each must be in its own ' +
      'room and clear of the level. After 200 frames the machines leave, and each must be able to walk to a mark and stand.',
    columns: ['moves', 'crushes reported', 'outside', 'in the level', 'stuck'],
    rows: [[moves, crushes, outside.length, inLevel.length, stuck.length]],
  });
}
