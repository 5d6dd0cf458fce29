import { createGame } from '@engine/render-babylon';
import { readAddress } from './address';
import { App } from './app';
import { Palette } from './palette';
import { ACTIONS, useSavedKeys } from './play/actions';
import { SettingsStore } from './settings';
import { MatchView } from './match-view';
import { byId, whenChanged } from './ui/dom';
import { notify, showProgress } from './ui/notices';

declare global {
  interface Window {
    /** The running game, for the console and for tests. */
    paintball?: App;
  }
}

async function main(): Promise<void> {
  const game = await createGame(byId<HTMLCanvasElement>('view'), {
    actions: ACTIONS,
    pointerLock: true,
    maxPixelRatio: 1.5,
    autoStart: false,
    draw: (dt) => window.paintball?.update(dt),
  });
  // Babylon would otherwise pick through the whole level at every click.
  game.scene.detachControl();
  const settings = new SettingsStore();
  const useKeys = whenChanged((saved: string) => {
    try {
      useSavedKeys(game.input, saved);
    } catch {
      notify('Your saved keys could not be read, so the usual ones are in use.');
    }
  });
  settings.follow(({ bindings }) => useKeys(bindings));
  const palette = new Palette();
  const app = new App(game, await MatchView.open(game, palette), settings, palette);
  const started = app.start();
  window.paintball = app;
  await app.launched;
  if (!readAddress().manual) game.start();
  await started;
}

main().catch((error: unknown) => {
  console.error(error);
  showProgress(`The game could not start. ${error instanceof Error ? error.message : String(error)}`, 0);
});
