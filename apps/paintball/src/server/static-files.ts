import type { RequestListener, ServerResponse } from 'node:http';
import compression from '@polka/compression';
import serveStatic from 'serve-static';

/**
 * Serves the built page, compressed. Files are looked up at each request, so a rebuild needs no restart. Unlike sirv,
 * serve-static closes the file when a visitor abandons its download.
 */
export function serveStaticFiles(folder: string | undefined): RequestListener {
  const compress = compression({ mimes: /text|javascript|json|xml|wasm/i });
  const files = folder === undefined ? undefined : serveStatic(folder, { redirect: false, setHeaders: nameModels });
  return (request, response) => {
    const notFound = (): void => {
      if (response.headersSent) response.destroy();
      else response.writeHead(404, { 'content-type': 'text/plain' }).end('Not found');
    };
    if (!files) notFound();
    else compress(request, response, () => files(request, response, notFound));
  };
}

/** ASE models are text, and compress well. */
function nameModels(response: ServerResponse, path: string): void {
  if (path.endsWith('.ase')) response.setHeader('content-type', 'text/plain');
}
