import { execFileSync } from 'node:child_process'
import { cp, mkdtemp, rm } from 'node:fs/promises'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import type { FullConfig } from '@playwright/test'
import { answersOk } from '@/lib/entry/demo/child'
import { readStack, startStack } from './stack'

export default async function globalSetup(config: FullConfig) {
  requireKcat()
  const running = process.env.PATCHBAY_E2E_STACK
  if (running) return requireStack(running)

  const dir = await mkdtemp(join(tmpdir(), 'patchbay-stack-'))
  const { stack, stop } = await startStack(dir)
  process.env.PATCHBAY_E2E_STACK = dir
  return async () => {
    await stop()
    for (const [name, log] of Object.entries(stack.logs))
      await cp(log, join(config.projects[0]!.outputDir, `${name}.log`))
    await rm(dir, { recursive: true, force: true })
  }
}

function requireKcat() {
  try {
    execFileSync('kcat', ['-V'])
  } catch {
    throw new Error('The end-to-end tests need kcat: install it with "apt install kcat" or "brew install kcat".')
  }
}

async function requireStack(dir: string) {
  const { connect } = readStack(dir)
  if (!(await answersOk(connect).catch(() => false))) {
    throw new Error(`PATCHBAY_E2E_STACK names ${dir}, but its Connect does not answer at ${connect}.`)
  }
}
