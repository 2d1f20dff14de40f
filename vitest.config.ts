import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,components,deploy,lib,prisma-free-state,scripts}/**/*.test.{ts,tsx}'],
    pool: 'threads',
    testTimeout: 60_000,
    server: { deps: { inline: ['next-auth'] } },
  },
})
