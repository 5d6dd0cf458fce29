import type { IncomingMessage, Server, ServerResponse } from 'node:http';
import type { Limits } from './limits';
import { RateLimit } from './rate-limit';

const MATCHMAKING = /^\/matchmake\/((create|quick)\/paintball|joinById\/[\w-]{1,32})$/;

/** Keeps each address within its share of the server, before Colyseus sees a request. */
export class RequestFilter {
  private readonly rates = new Map<string, RateLimit>();
  private readonly sweeper = setInterval(() => this.sweep(), 60_000).unref();

  /**
   * With `trustProxy`, a client's address is the last one in X-Forwarded-For, and the proxy must limit connections.
   * `origins` are the other sites whose pages may use this server.
   */
  constructor(
    private readonly limits: Limits,
    private readonly trustProxy: boolean,
    private readonly origins: readonly string[] = [],
  ) {}

  /** Refuses connections over the limits. */
  guard(server: Server): void {
    server.maxConnections = this.limits.connections;
    server.on('close', () => clearInterval(this.sweeper));
    if (this.trustProxy) return;
    const open = new Map<string, number>();
    server.on('connection', (socket) => {
      const address = socket.remoteAddress ?? '';
      const change = (by: number): number => {
        const count = (open.get(address) ?? 0) + by;
        if (count > 0) open.set(address, count);
        else open.delete(address);
        return count;
      };
      socket.once('close', () => change(-1));
      if (change(1) > this.limits.connectionsPerAddress) socket.destroy();
    });
  }

  /** Whether a matchmaking request may go on. If not, it has been answered. Colyseus itself would read a body of any size. */
  admits(request: IncomingMessage, response: ServerResponse): boolean {
    const { limits } = this;
    const refuse = (status: number, error: string): boolean => {
      response
        .writeHead(status, { 'content-type': 'application/json', connection: 'close' })
        .end(JSON.stringify({ error }));
      return false;
    };
    if (!this.isFromOurPage(request)) {
      return refuse(
        403,
        'This server takes players only from its own page. Its host can allow this one with ALLOWED_ORIGINS.',
      );
    }
    const forwarded = this.trustProxy
      ? String(request.headers['x-forwarded-for'] ?? '')
          .split(',')
          .at(-1)
          ?.trim()
      : '';
    const address = forwarded || (request.socket.remoteAddress ?? '');
    const rate = this.rates.get(address) ?? new RateLimit(limits.requestsPerSecond, limits.requestBurst);
    this.rates.set(address, rate);
    if (!rate.allows()) return refuse(429, 'Too many requests came from your address. Wait a moment.');
    if (!MATCHMAKING.test(request.url ?? '')) return refuse(404, 'There is no such route.');
    if (request.method === 'OPTIONS') return true;
    if (request.method !== 'POST') return refuse(405, 'Use POST.');
    if (!(Number(request.headers['content-length']) <= limits.requestBytes)) {
      return refuse(413, `A request must state its length, which may be ${limits.requestBytes} bytes at most.`);
    }
    // Colyseus takes this header's word for who is asking.
    request.headers['x-real-ip'] = address;
    return true;
  }

  /** A browser says which site a request comes from, and no page can forge that. Other programs say nothing. */
  private isFromOurPage({ headers }: IncomingMessage): boolean {
    const { origin } = headers;
    if (origin === undefined || this.origins.includes(origin)) return true;
    // This holds behind a proxy that rewrites Host, but browsers send it only over HTTPS and to loopback.
    if (headers['sec-fetch-site']) return headers['sec-fetch-site'] === 'same-origin';
    const hosts = [headers.host, this.trustProxy && headers['x-forwarded-host']];
    return URL.canParse(origin) && hosts.includes(new URL(origin).host);
  }

  private sweep(): void {
    for (const [address, rate] of this.rates) if (rate.isFull) this.rates.delete(address);
  }
}
