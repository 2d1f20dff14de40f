import type { NextConfig } from 'next'

const config: NextConfig = {
  output: 'standalone',
  outputFileTracingRoot: import.meta.dirname,
  outputFileTracingExcludes: { '*': ['node_modules/sharp/**', 'node_modules/@img/**'] },
  images: { unoptimized: true },
  // `next dev` would write files of its own into the checkout.
  agentRules: false,
  // A route is loaded by its first request. Loading them all would double the time to start.
  experimental: { preloadEntriesOnStart: false },
  poweredByHeader: false,
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
  // Connect's clients send trailing slashes, and not all follow a redirect. Every other path loses its own.
  skipTrailingSlashRedirect: true,
  redirects: async () => [
    { source: '/:first((?!connect/)[^/]+)/:rest*/', destination: '/:first/:rest*', permanent: true },
  ],
  // Next would rewrite 127.0.0.1 to localhost, and the sign-in callback would lose its cookies.
  skipProxyUrlNormalize: true,
  // `npm run types` checks them.
  typescript: { ignoreBuildErrors: true },
}

export default config
