import { EngineError } from '@engine/math';

/** The address of a file that the `generate` script made. It is relative, so the game runs from any folder. */
export function assetUrl(path: string): string {
  return new URL(`generated/${path}`, document.baseURI).href;
}

export async function fetchAsset(path: string): Promise<Response> {
  const response = await fetch(assetUrl(path));
  if (response.ok) return response;
  throw new EngineError('MISSING_ASSET', `${path} did not load (HTTP ${response.status}). Reload the page.`);
}
