import { execFileSync } from 'node:child_process'
import { createHash } from 'node:crypto'
import {
  chmodSync,
  cpSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs'
import { createRequire } from 'node:module'
import { basename, join } from 'node:path'
import { build, type OutputFile } from 'esbuild'
import { makePortable } from './portable-web'

/** Leaves dist/cli.js and dist/protos, with Next's standalone server in dist/web. `--cli` rebuilds all but the last. */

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

/** Copies a definition and those that it imports. Google's whole package is far larger than Patchbay. */
function copyProto(file: string): void {
  const source = join('node_modules/google-proto-files', file)
  // The loader has Protocol Buffers' own types built in.
  if (file.startsWith('google/protobuf/')) return
  cpSync(source, join('dist/protos', file))
  for (const [, imported] of readFileSync(source, 'utf8').matchAll(/^import "(.+)";/gm)) copyProto(imported!)
}

/** Files that have not changed are left alone, since `npm pack` builds while tests or a demo may be running from them. */
function replaceBundle(files: OutputFile[]): void {
  mkdirSync('dist', { recursive: true })
  for (const { path, contents } of files)
    if (!existsSync(path) || !readFileSync(path).equals(contents)) writeFileSync(path, contents)
  const current = files.map(({ path }) => basename(path))
  for (const file of readdirSync('dist'))
    if (file.endsWith('.js') && !current.includes(file)) rmSync(join('dist', file))
}

async function buildCli(): Promise<void> {
  const { outputFiles } = await build({
    write: false,
    entryPoints: { cli: 'lib/entry/cli/main.ts' },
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
  replaceBundle(outputFiles)
  chmodSync('dist/cli.js', 0o755)
  copyProto('google/pubsub/v1/pubsub.proto')
}

if (!process.argv.includes('--cli')) buildWeb()
await buildCli()
