import { execFileSync } from 'node:child_process'
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { expect, onTestFinished, test } from 'vitest'
import { findKamelet } from '@/lib/domain/catalog/camel/kamelets'
import { CARDS } from '@/lib/domain/catalog/catalog'

const recipe = readFileSync('deploy/connect-camel/Dockerfile', 'utf8')

/** Leaves empty files where Maven would leave JARs. The interop tests run add-management.sh with Maven itself. */
const MAVEN = `#!/usr/bin/env bash
for each in "$@"; do
  case $each in -Dartifact=*) IFS=: read -r _ name version type _ <<<"$each" ;; -DoutputDirectory=*) to=\${each#*=} ;; esac
done
if [ -z "$type" ]; then touch "$to/$name-$version.jar"; exit; fi
mkdir -p "$to/$name"
touch "$to/$name/camel-core-engine-4.18.1.jar"
`

function scratch() {
  const dir = mkdtempSync(join(tmpdir(), 'patchbay-recipe-'))
  onTestFinished(() => rmSync(dir, { recursive: true }))
  writeFileSync(join(dir, 'mvn'), MAVEN, { mode: 0o755 })
  const env = { ...process.env, PATH: `${dir}:${process.env.PATH}` }
  const run = (script, ...args) =>
    execFileSync('bash', [`deploy/connect-camel/${script}`, ...args], { env, stdio: 'pipe' })
  return { dir, run }
}

test("the image's default Kamelets are those of the curated cards", () => {
  const listed = /ARG KAMELETS="([^"]*)"/.exec(recipe)[1].match(/[\w-]+/g)
  const bound = CARDS.flatMap(({ bindings }) => bindings.flatMap((binding) => findKamelet(binding.class)?.name ?? []))
  expect(new Set(listed)).toEqual(new Set(bound))
})

test('both Connect images run on glibc', () => {
  const compose = /^FROM (\S+) AS connect$/m.exec(readFileSync('deploy/Dockerfile', 'utf8'))[1]
  const camel = [...recipe.matchAll(/^FROM (\S+)/gm)].at(-1)[1]
  for (const base of [compose, camel]) expect(base).toMatch(/^eclipse-temurin:\d+-jre(-jammy|-noble)?$/)
})

test("each source gets camel-management beside its own JARs, in its Camel's version", () => {
  const { dir, run } = scratch()
  run('fetch-plugins.sh', dir, '4.18.0', 'sftp-source', 'sftp-sink')
  const jars = (kamelet) => readdirSync(join(dir, kamelet, `camel-${kamelet}-kafka-connector`))
  const added = ['management', 'log', 'xml-io'].map((name) => `camel-${name}-4.18.1.jar`)
  expect(jars('sftp-source')).toEqual(expect.arrayContaining(added))
  expect(jars('sftp-sink')).toHaveLength(1)
})

test("a Salesforce folder sorts last, so that Camel's generic connectors come from it", () => {
  const { dir, run } = scratch()
  run('fetch-plugins.sh', dir, '4.18.0', 'salesforce-source', 'timer-source')
  expect(readdirSync(dir).sort().at(-1)).toContain('salesforce-source')
})

test('a folder that is not one Camel plugin is refused', () => {
  const { dir, run } = scratch()
  expect(() => run('add-management.sh', dir)).toThrow('exactly one camel-core-engine JAR')
})
