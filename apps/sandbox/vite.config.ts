import { defineConfig } from 'vite';

const { PORT } = process.env;
if (PORT && !(/^\d+$/.test(PORT) && Number(PORT) <= 65535)) {
  throw new Error(`PORT is "${PORT}". Set it to a number up to 65535, or leave it unset.`);
}

export default defineConfig({
  base: './',
  // Rapier's chunk holds its WASM, and is fetched only for the scene that uses it.
  build: { target: 'es2022', chunkSizeWarningLimit: 5000, reportCompressedSize: false },
  preview: { host: '127.0.0.1', port: Number(PORT || 4174), strictPort: Boolean(PORT) },
});
