import { report } from '@engine/test-kit/bench';
import { soakRejoins } from './soak-rejoins';
import { soakScreens } from './soak-screens';

// `pnpm soak:online rejoins` or `pnpm soak:online screens` runs one part.
for (const [name, soak] of Object.entries({ rejoins: soakRejoins, screens: soakScreens })) {
  if (process.argv.length > 2 && !process.argv.includes(name)) continue;
  const { table, passed } = await soak();
  await report('paintball', table);
  if (!passed) process.exitCode = 1;
}
// Colyseus's client keeps its sockets, and so the process, alive.
process.exit();
