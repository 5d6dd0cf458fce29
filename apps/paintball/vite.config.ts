import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that the built files run from any folder of any static host.
  base: './',
  // So that the level reader's decoders are chunks of their own.
  worker: { format: 'es' },
  build: { target: 'es2022', chunkSizeWarningLimit: 2000, reportCompressedSize: false },
});
