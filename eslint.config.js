import js from '@eslint/js'
import reactHooks from 'eslint-plugin-react-hooks'
import typescript from 'typescript-eslint'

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
  // What may import what is in .dependency-cruiser.js.
  {
    files: ['{app,components,lib,prisma-free-state}/**/*.{ts,tsx}'],
    ignores: ['**/*.test.{ts,tsx}'],
    rules: {
      'no-restricted-imports': [
        'error',
        { patterns: [{ regex: '^\\.\\./', message: 'Import other folders through "@/".' }] },
      ],
    },
  },
)
