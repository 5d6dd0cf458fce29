import { randomUUID } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { RedisDriver } from '@colyseus/redis-driver';
import { RedisPresence } from '@colyseus/redis-presence';
import { EngineError } from '@engine/math';
import type { Exclusive } from './quick-match';

/** What lets several processes share their rooms. */
export interface SharedRooms {
  presence: RedisPresence;
  driver: RedisDriver;
  exclusive: Exclusive;
  /** Whether Redis answers within this many milliseconds. */
  answers(milliseconds: number): Promise<boolean>;
}

const CONNECT_MILLISECONDS = 5000;
/** From our last try to reconnect, every process has reconnected and listed its rooms again within this time. */
const RELISTING_MILLISECONDS = 7000;
const LOCK = 'paintball:search';
/** A process that dies while it holds the lock holds it for this long. */
const LOCK_MILLISECONDS = 5000;
const UNLOCK = "if redis.call('get', KEYS[1]) == ARGV[1] then redis.call('del', KEYS[1]) end";

class Presence extends RedisPresence {
  private recoveredAt = 0;

  /** Whether Redis has been away so lately that rooms may still be missing from it. */
  get isRecovering(): boolean {
    return performance.now() < this.recoveredAt;
  }

  /** Ends the tries to connect, where `shutdown` would wait for one to succeed. */
  abandon(): void {
    this.sub.disconnect();
    this.pub.disconnect();
  }

  readonly exclusive: Exclusive = async (job) => {
    const token = randomUUID();
    while (!(await this.pub.set(LOCK, token, 'PX', LOCK_MILLISECONDS, 'NX'))) await sleep(20);
    try {
      return await job();
    } finally {
      this.pub.eval(UNLOCK, 1, LOCK, token).catch(() => {});
    }
  };

  /** Notes outages. They show in the health route, and without a listener ioredis prints each failure. */
  watch(): this {
    for (const client of [this.sub, this.pub]) client.on('error', () => {});
    this.pub.on('reconnecting', () => (this.recoveredAt = performance.now() + RELISTING_MILLISECONDS));
    return this;
  }
}

/** Redis may come back empty. Until the rooms have listed themselves again, one that is missing is not called gone. */
class Driver extends RedisDriver {
  constructor(
    url: string,
    private readonly presence: Presence,
  ) {
    super(url);
  }

  override async findOne(
    ...query: Parameters<RedisDriver['findOne']>
  ): Promise<Awaited<ReturnType<RedisDriver['findOne']>>> {
    for (;;) {
      const room = await super.findOne(...query);
      if (room || !this.presence.isRecovering) return room;
      await sleep(100);
    }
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
  const presence = new Presence(url).watch();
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
  return { presence, driver: new Driver(url, presence), exclusive: presence.exclusive, answers };
}
