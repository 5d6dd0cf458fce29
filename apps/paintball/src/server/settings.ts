import { EngineError } from '@engine/math';
import { LIMITS } from './limits';
import type { ServerOptions } from './server';

/** What the command line and the environment ask for. */
export interface Settings extends ServerOptions {
  drainSeconds: number;
}

/** Reads the settings that docs/hosting.md lists. An empty variable counts as unset. */
export function readSettings(args: readonly string[], env: NodeJS.ProcessEnv): Settings {
  const text = (name: string): string | undefined => env[name]?.trim() || undefined;
  const whole = (name: string, fallback: number, least: number, most: number): number => {
    const value = Number(text(name) ?? fallback);
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw new EngineError('BAD_OPTION', `${name} is "${env[name]}". Give a whole number from ${least} to ${most}.`);
  };
  const rooms = whole('MAX_ROOMS', LIMITS.rooms, 1, 100);
  return {
    port: whole('PORT', 2567, 0, 65_535),
    host: readHost(args.filter((arg) => arg !== '--')),
    redisUrl: text('REDIS_URL'),
    publicAddress: text('PUBLIC_ADDRESS')?.replace(/^\w+:\/\/|\/+$/g, ''),
    trustProxy: whole('TRUST_PROXY', 0, 0, 1) === 1,
    allowedOrigins: text('ALLOWED_ORIGINS')?.split(',').map(readOrigin),
    drainSeconds: whole('DRAIN_SECONDS', 0, 0, 3600),
    limits: { rooms },
  };
}

function readOrigin(text: string): string {
  if (/^\s*https?:\/\//.test(text) && URL.canParse(text)) return new URL(text).origin;
  throw new EngineError(
    'BAD_OPTION',
    `ALLOWED_ORIGINS has "${text}". Give sites such as https://example.com, with commas between.`,
  );
}

function readHost(args: string[]): string {
  if (args.length === 0) return '127.0.0.1';
  const flag = /^--host(?:[= ]([^\s-]\S*))?$/.exec(args.join(' '));
  if (flag) return flag[1] ?? '0.0.0.0';
  throw new EngineError(
    'BAD_OPTION',
    `"${args.join(' ')}" is not understood. The one flag is --host [address], which opens the server to other machines.`,
  );
}
