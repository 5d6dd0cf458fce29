import type { RequestListener } from 'node:http';
import compression from '@polka/compression';
import sirv from 'sirv';

/** Serves the built page, compressed. Files are looked up at each request, so a rebuild needs no restart. */
export function serveStaticFiles(folder: string | undefined): RequestListener {
  const compress = compression({ mimes: /text|javascript|json|xml|wasm|ase/i });
  const files = folder === undefined ? undefined : sirv(folder, { dev: true, etag: true });
  return (request, response) => {
    const notFound = (): void => void response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    if (!files || (request.method !== 'GET' && request.method !== 'HEAD')) notFound();
    else compress(request, response, () => files(request, response, notFound));
  };
}
