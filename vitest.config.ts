import { defineConfig } from 'vitest/config'

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{app,components,deploy,lib,prisma-free-state,scripts}/**/*.test.{ts,tsx}'],
    pool: 'threads',
    // The default leaves one core idle, which on two is half of them.
    maxWorkers: '100%',
    testTimeout: 60_000,
    server: { deps: { inline: ['next-auth'] } },
  },
})
