import { expect, test } from 'vitest';
import { chooseTeam, evenOutTeams } from '../../src/server/teams';

/** Each letter is a person of that party, and the bar parts the teams. */
const read = (text: string) => text.split('|').flatMap((side, team) => [...side].map((party) => ({ party, team })));
const write = (members: ReturnType<typeof read>) =>
  [0, 1]
    .map((side) =>
      members
        .flatMap(({ party, team }) => (team === side ? [party] : []))
        .sort()
        .join(''),
    )
    .join('|');

test.each([
  ['ab|c', 'ab|c'],
  ['aab|', 'aa|b'],
  ['aaaa|', 'aaaa|'],
  ['aaab|cd', 'aaa|bcd'],
  ['aab|ac', 'aaa|bc'],
  ['aaaa|ab', 'aaaa|ab'],
])('between matches, the teams %s become %s', (before, after) => {
  const members = read(before);
  evenOutTeams(members, 4);
  expect(write(members)).toBe(after);
});

test('a party is refused where neither team has room for all of it', () => {
  expect([2, 3].map((count) => chooseTeam(read('ab|cde'), 4, count, 1))).toEqual([0, undefined]);
});
