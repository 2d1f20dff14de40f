/** What may import what. Type-only imports count, and tests are free. docs/internals/architecture.md has the picture. */

/**
 * The layers from the bottom up, each with the layers that it may import and with its modules. A module lists the
 * modules of its own layer that it may import. Only what stands earlier may be named, so modules cannot form a circle.
 */
const LAYERS = {
  'prisma-free-state': { imports: [] },
  'lib/base': { imports: [] },
  'lib/domain': {
    imports: ['lib/base'],
    modules: {
      connector: [],
      access: ['connector'],
      failures: [],
      offsets: ['connector'],
      patterns: ['connector'],
      payloads: [],
      plugins: ['connector'],
      'dead-letters': ['connector', 'failures', 'plugins'],
      secrets: ['connector', 'offsets', 'patterns', 'plugins'],
      formats: ['connector', 'secrets'],
      catalog: ['connector', 'formats', 'patterns', 'payloads', 'plugins', 'secrets'],
      policy: ['access', 'catalog', 'connector', 'patterns', 'plugins', 'secrets'],
      topics: ['catalog', 'connector', 'patterns', 'policy', 'secrets'],
      runs: ['catalog', 'connector', 'dead-letters', 'failures', 'patterns', 'plugins', 'secrets'],
      warnings: ['catalog', 'connector', 'offsets', 'patterns', 'policy', 'topics'],
    },
  },
  'lib/contract': { imports: ['lib/base', 'lib/domain'] },
  'lib/adapters': {
    imports: ['prisma-free-state', 'lib/base', 'lib/domain', 'lib/contract'],
    modules: {
      settings: [],
      connect: ['settings'],
      metrics: ['settings'],
      oidc: ['settings'],
      records: ['settings'],
      kafka: ['oidc', 'settings'],
      lag: ['connect', 'records', 'settings'],
      traffic: ['connect', 'lag', 'records', 'settings'],
      'dead-letters': ['lag', 'records', 'settings'],
      'schema-registry': ['connect', 'settings'],
      runs: ['records', 'settings'],
      webhooks: ['records', 'settings'],
      runtime: ['connect', 'dead-letters', 'lag', 'metrics', 'records', 'schema-registry', 'settings', 'traffic'],
    },
  },
  'lib/services': { imports: ['prisma-free-state', 'lib/base', 'lib/domain', 'lib/contract', 'lib/adapters'] },
  'lib/worker': { imports: ['prisma-free-state', 'lib/base', 'lib/domain', 'lib/contract', 'lib/adapters'] },
  'lib/tools': {
    imports: ['prisma-free-state', 'lib/base', 'lib/domain', 'lib/contract', 'lib/adapters'],
    modules: { backup: [], topic: ['backup'], doctor: ['topic'], enrich: ['topic'] },
  },
  'lib/entry': {
    imports: [
      'prisma-free-state',
      'lib/base',
      'lib/domain',
      'lib/contract',
      'lib/adapters',
      'lib/services',
      'lib/worker',
      'lib/tools',
    ],
    modules: {
      server: [],
      demo: [],
      auth: ['server'],
      http: ['auth', 'server'],
      compat: ['http', 'server'],
      cli: ['auth', 'demo', 'server'],
    },
  },
  components: { imports: ['lib/base', 'lib/domain', 'lib/contract'] },
  app: {
    imports: [
      'lib/base',
      'lib/domain',
      'lib/contract',
      'lib/adapters/oidc',
      'lib/services',
      'lib/entry/auth',
      'lib/entry/compat',
      'lib/entry/http',
      'lib/entry/server',
      'components',
    ],
  },
}

const MODULES = Object.entries(LAYERS).flatMap(([layer, { imports, modules }]) =>
  modules
    ? Object.entries(modules).map(([name, peers]) => ({
        path: `${layer}/${name}`,
        imports: [...imports, ...peers.map((peer) => `${layer}/${peer}`)],
      }))
    : [{ path: layer, imports }],
)

const under = (...paths) => `^(${paths.join('|')})(/|\\.ts$)`
const packages = (...names) => `(^|node_modules/)(${names.join('|')})(/|$)`
const rule = (name, comment, from, to) => ({ name, comment, from, to, severity: 'error' })

for (const [index, { path, imports }] of MODULES.entries()) {
  const later = imports.find((each) => MODULES.slice(index).some((module) => `${module.path}/`.startsWith(`${each}/`)))
  if (later) throw new Error(`${path} may not import ${later}, which does not stand before it.`)
}

export default {
  forbidden: [
    ...MODULES.map(({ path, imports }) =>
      rule(
        `imports-of-${path}`,
        `${path} may import ${imports.join(', ') || 'nothing of ours'}.`,
        { path: under(path) },
        { pathNot: [under(path, ...imports), 'node_modules/', '^package.json$'], dependencyTypesNot: ['core'] },
      ),
    ),
    rule(
      'unlisted-module',
      'Add the module to LAYERS in .dependency-cruiser.js.',
      { path: under('lib'), pathNot: under(...MODULES.map(({ path }) => path)) },
      {},
    ),
    rule('circle', 'Move what both files need into one of them, or into a third.', {}, { circular: true }),
    rule(
      'kafkajs',
      'Only prisma-free-state/kafkajs imports kafkajs.',
      { pathNot: under('prisma-free-state/kafkajs') },
      { path: packages('kafkajs') },
    ),
    rule(
      'web-framework',
      'Only app, components and lib/entry know the web framework.',
      { path: under('lib', 'prisma-free-state'), pathNot: under('lib/entry') },
      { path: packages('next', 'react', 'react-dom') },
    ),
    rule(
      'sign-in-framework',
      'This code also runs in the browser, and next-auth does not.',
      { path: under('lib/base', 'lib/domain', 'lib/contract') },
      { path: packages('next-auth') },
    ),
    rule(
      'node-in-browser',
      "This code also runs in the browser, so neither it nor what it imports may use Node's modules.",
      { path: under('lib/domain', 'components') },
      { path: '^(node:|[a-z_0-9]+(/promises|/posix)?$)', reachable: true },
    ),
  ],
  options: {
    exclude: '\\.test\\.tsx?$',
    doNotFollow: 'node_modules',
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    skipAnalysisNotInRules: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['import', 'require', 'node', 'default', 'types'],
      extensions: ['.ts', '.tsx', '.js', '.json', '.d.ts'],
    },
  },
}
