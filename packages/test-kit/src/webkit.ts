// Playwright drives only its own patched WebKit. Debian's comes with a WebDriver server, which Selenium's client drives.
import { spawn } from 'node:child_process';
import { setTimeout } from 'node:timers/promises';
import getPort from 'get-port';
import { Builder, type WebDriver } from 'selenium-webdriver';
import { canRunWith, findProgram } from './paths';

export function hasWebKit(): boolean {
  const howToGet = 'Install it (on Debian: apt-get install webkit2gtk-driver).';
  return canRunWith('WebKit', findProgram('WebKitWebDriver'), howToGet);
}

/** Starts WebKit's own small browser. `env` must name a DISPLAY. */
export async function launchWebKit(
  env: Record<string, string>,
): Promise<{ driver: WebDriver; close(): Promise<void> }> {
  const port = await getPort({ host: '127.0.0.1' });
  const server = spawn('WebKitWebDriver', [`--port=${port}`, '--host=127.0.0.1'], {
    stdio: 'ignore',
    env: { ...process.env, ...env },
  });
  try {
    const url = `http://127.0.0.1:${port}`;
    while (server.exitCode === null && !(await fetch(`${url}/status`).catch(() => null))) await setTimeout(50);
    const driver = await new Builder().usingServer(url).withCapabilities({ browserName: 'MiniBrowser' }).build();
    return { driver, close: () => driver.quit().finally(() => server.kill()) };
  } catch (error) {
    server.kill();
    throw error;
  }
}
