import { mkdirSync, writeFileSync } from 'node:fs'
import { dirname, join } from 'node:path'
import type { Deployment } from '@/e2e/support/deployment'
import { test as base } from '@/e2e/support/fixtures'
import { runCli } from '@/e2e/support/serve-process'
import type { Account } from '@/lib/entry/demo/accounts'

export const environment = ({ url, tokens }: Deployment, account: Account) => ({
  PATCHBAY_URL: url,
  PATCHBAY_TOKEN: tokens[account],
})

/** The built command, as this account. */
export const commandAs =
  (patchbay: Deployment, account: Account) =>
  (...args: string[]) =>
    runCli(args, { env: environment(patchbay, account) })

export type Command = ReturnType<typeof commandAs>

export const test = base.extend<{
  /** The built command, as this account on the shared deployment. */
  as: (account: Account) => Command
  /** Writes files into a folder of this test, anything but a string as JSON, and gives the folder's path. */
  folder: (name: string, files: Record<string, unknown>) => string
}>({
  as: ({ patchbay }, use) => use((account) => commandAs(patchbay, account)),
  folder: ({}, use, info) =>
    use((name, files) => {
      const folder = info.outputPath(name)
      for (const [file, content] of Object.entries(files)) {
        mkdirSync(dirname(join(folder, file)), { recursive: true })
        writeFileSync(join(folder, file), typeof content === 'string' ? content : JSON.stringify(content))
      }
      return folder
    }),
})
