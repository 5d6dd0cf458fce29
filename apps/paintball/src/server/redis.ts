import { setTimeout as sleep } from 'node:timers/promises';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { EngineError } from '@engine/math';

/** What lets several processes share their rooms. */
export interface SharedRooms {
  presence: RedisPresence;
  driver: RedisDriver;
  /** Whether Redis answers within this many milliseconds. */
  answers(milliseconds: number): Promise<boolean>;
}

const CONNECT_MILLISECONDS = 5000;

class Presence extends RedisPresence {
  /** Ends the tries to connect, where `shutdown` would wait for one to succeed. */
  abandon(): void {
    this.sub.disconnect();
    this.pub.disconnect();
  }

  /** Failures show in the health route. Without a listener, ioredis prints each one. */
  quieten(): this {
    for (const client of [this.sub, this.pub]) client.on('error', () => {});
    return this;
  }
}

/** Connects to Redis, or throws. Its messages leave out the URL, which may hold a password. */
export async function connectRedis(url: string): Promise<SharedRooms> {
  if (!/^rediss?:\/\//.test(url) || !URL.canParse(url)) {
    throw new EngineError(
      'BAD_OPTION',
      'REDIS_URL is not a Redis address. Write it as redis://host:6379, or leave it out.',
    );
  }
  const presence = new Presence(url).quieten();
  const answers = (milliseconds: number): Promise<boolean> =>
    Promise.race([
      presence.get('health').then(
        () => true,
        () => false,
      ),
      sleep(milliseconds, false, { ref: false }),
    ]);
  if (!(await answers(CONNECT_MILLISECONDS))) {
    presence.abandon();
    throw new EngineError(
      'REDIS_UNREACHABLE',
      `Redis at ${new URL(url).host} does not answer, or refuses the password. Check REDIS_URL, or leave it out to run one process.`,
    );
  }
  return { presence, driver: new RedisDriver(url), answers };
}
