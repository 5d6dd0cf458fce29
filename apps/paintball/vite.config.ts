import { defineConfig } from 'vite';

export default defineConfig({
  // Relative, so that the built files run from any folder of any static host.
  base: './',
  build: { target: 'es2022', chunkSizeWarningLimit: 2000, reportCompressedSize: false },
});
