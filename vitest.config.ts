import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,components,lib,prisma-free-state,scripts}/**/*.test.{ts,tsx}'],
    testTimeout: 60_000,
    server: { deps: { inline: ['next-auth'] } },
  },
})
