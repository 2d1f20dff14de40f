import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import typescript from 'typescript-eslint'

const kafkajs = { regex: '^kafkajs', message: 'Only prisma-free-state talks to Kafka.' }
const framework = { regex: '^(next|next-auth|react|react-dom)(/|$)', message: 'This layer knows nothing of the web.' }
const upwards = { regex: '^@/(app|components)/', message: 'Imports run one way: app, components, lib, store.' }
const parent = { regex: '^\\.\\./', message: 'Import other folders through "@/", so that the layer rules apply.' }
const impure = {
  regex: '^(node:|@/prisma-free-state|@/app/|@/lib/(?!(connector|catalog|formats)/))',
  message: 'This code also runs in the browser: import only lib/connector, lib/catalog and lib/formats.',
}

const layer = (files, ...patterns) => ({
  files,
  ignores: ['**/*.test.{ts,tsx}'],
  rules: { 'no-restricted-imports': ['error', { patterns: [parent, ...patterns] }] },
})

export default typescript.config(
  { ignores: ['dist', '.next', 'next-env.d.ts', 'test-results', 'playwright-report'] },
  js.configs.recommended,
  typescript.configs.recommended,
  { files: ['{app,components}/**/*.{ts,tsx}'], ...reactHooks.configs.flat.recommended },
  {
    rules: {
      eqeqeq: ['error', 'always', { null: 'ignore' }],
      '@typescript-eslint/consistent-type-imports': ['error', { fixStyle: 'inline-type-imports' }],
      '@typescript-eslint/no-unused-vars': ['error', { ignoreRestSiblings: true, argsIgnorePattern: '^_' }],
    },
  },
  // Playwright reads a fixture's needs from its destructuring pattern, so `{}` means "none".
  { files: ['e2e/**'], rules: { 'no-empty-pattern': 'off' } },
  layer(['app/**/*.{ts,tsx}'], kafkajs, {
    regex: '^@/(prisma-free-state|lib/(connect|reconciler|demo|cli)/)',
    message: 'A route calls a use case in lib/registry.',
  }),
  layer(['components/**/*.{ts,tsx}'], kafkajs, impure),
  layer(['lib/**/*.ts'], kafkajs, upwards),
  layer(['lib/{registry,reconciler,settings,records,cli,demo}/**/*.ts'], kafkajs, upwards, framework),
  layer(['lib/connect/**/*.ts'], kafkajs, upwards, framework, {
    regex: '^@/(prisma-free-state|lib/(registry|reconciler|records)/)',
    message: 'The Connect client knows nothing of the registry.',
  }),
  layer(['lib/{connector,catalog,formats}/**/*.ts'], kafkajs, upwards, framework, impure),
  layer(['lib/policy/**/*.ts'], kafkajs, upwards, framework, {
    regex: '^(node:|@/prisma-free-state|@/lib/(?!(connector|catalog|policy)/))',
    message: 'Policy is pure: import only lib/connector and lib/catalog.',
  }),
  layer(['prisma-free-state/**/*.ts'], upwards, framework, {
    regex: '^@/lib/',
    message: 'The store knows nothing of Connect.',
  }),
)
