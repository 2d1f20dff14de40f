import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { build } from 'esbuild'
import { makePortable } from './portable-web'

/** Leaves dist/cli.js, with Next's standalone server in dist/web. `--cli` rebuilds only the first. */

const WEB_INPUTS = [
  'app',
  'components',
  'lib',
  'prisma-free-state',
  'scripts',
  'proxy.ts',
  'instrumentation-client.ts',
  'next.config.ts',
  'postcss.config.mjs',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
]
/** Written last, and beside what it describes, so that a build that was cut short never counts as current. */
const STAMP = 'dist/web/inputs.sha256'

function filesAt(path: string): string[] {
  if (!statSync(path).isDirectory()) return /\.test\.tsx?$/.test(path) ? [] : [path]
  return readdirSync(path).flatMap((entry) => filesAt(join(path, entry)))
}

function buildWeb(): void {
  const hash = createHash('sha256')
  for (const file of WEB_INPUTS.flatMap(filesAt).sort()) hash.update(file).update(readFileSync(file))
  const inputs = hash.digest('hex')
  if (existsSync(STAMP) && readFileSync(STAMP, 'utf8') === inputs) return

  const next = createRequire(import.meta.url).resolve('next/dist/bin/next')
  execFileSync(process.execPath, [next, 'build'], {
    stdio: 'inherit',
    env: { ...process.env, NEXT_TELEMETRY_DISABLED: '1' },
  })
  rmSync('dist/web', { recursive: true, force: true })
  // Links are replaced by copies, since `npm pack` drops them.
  cpSync('.next/standalone', 'dist/web', { recursive: true, dereference: true })
  cpSync('.next/static', 'dist/web/.next/static', { recursive: true })
  writeFileSync('dist/web/package.json', '{ "type": "module" }\n')
  makePortable('dist/web', process.cwd())
  writeFileSync(STAMP, inputs)
}

async function buildCli(): Promise<void> {
  for (const file of existsSync('dist') ? readdirSync('dist') : []) if (file.endsWith('.js')) rmSync(join('dist', file))
  await build({
    entryPoints: { cli: 'lib/cli/main.ts' },
    outdir: 'dist',
    bundle: true,
    splitting: true,
    keepNames: true,
    platform: 'node',
    format: 'esm',
    target: 'node20',
    // Its main entry is a UMD wrapper, which a bundler cannot follow.
    alias: { 'jsonc-parser': 'jsonc-parser/lib/esm/main.js' },
    banner: {
      js: "#!/usr/bin/env node\nimport { createRequire as __require_ } from 'node:module'\nconst require = __require_(import.meta.url)",
    },
    logLevel: 'warning',
  })
  chmodSync('dist/cli.js', 0o755)
}

if (!process.argv.includes('--cli')) buildWeb()
await buildCli()
