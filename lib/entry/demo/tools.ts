import { execFile } from 'node:child_process'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { DemoError } from './errors'

const run = promisify(execFile)

export const javaCommand = (): string => (process.env.JAVA_HOME ? join(process.env.JAVA_HOME, 'bin', 'java') : 'java')

export async function requireJava(): Promise<void> {
  const output = await run(javaCommand(), ['-version']).catch(() => undefined)
  const major = Number(/version "(?:1\.)?(\d+)/.exec(output?.stderr ?? '')?.[1])
  if (major >= 17) return
  const found = major ? `found Java ${major}` : `could not run "${javaCommand()}"`
  throw new DemoError(
    'missing-tool',
    `Kafka needs Java 17 or newer (${found}): install it with "apt install default-jre-headless" or "brew install openjdk".`,
  )
}

export async function requireMaven(): Promise<void> {
  await run('mvn', ['--version']).catch(() => {
    throw new DemoError(
      'missing-tool',
      'Maven is needed once, to download Kafka: install it with "apt install maven" or "brew install maven".',
    )
  })
}
