import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { defineConfig, type Plugin } from 'vite';

/** The gateway sends these as they are. */
const precompress: Plugin = {
  name: 'precompress',
  writeBundle({ dir = '' }, bundle) {
    for (const [name, file] of Object.entries(bundle))
      if (/\.(js|css)$/.test(name))
        writeFileSync(join(dir, `${name}.gz`), gzipSync(file.type === 'chunk' ? file.code : file.source));
  },
};

export default defineConfig({
  base: '/console/',
  plugins: [precompress],
  resolve: { tsconfigPaths: true },
  build: {
    outDir: '../../dist/apps/console',
    emptyOutDir: true,
    // The content policy takes no font from a data URL.
    assetsInlineLimit: 0,
    // A test holds the first page to its budget, compressed.
    chunkSizeWarningLimit: 1_000,
    // "use client" means something only to a server that renders React.
    rolldownOptions: { checks: { moduleLevelDirective: false } },
    license: { fileName: 'licences.md' },
  },
});
