import { spawn } from 'node:child_process'
import { once } from 'node:events'
import { createRequire } from 'node:module'
import { join } from 'node:path'
import { Command, Option } from 'commander'
import { parsePort } from '@/lib/entry/cli/commands/server'
import { demo } from '@/lib/entry/cli/demo'
import { defaultDataDir } from '@/lib/entry/demo/data-dir'

/** `npm run dev`. Next reloads pages and routes, and tsx restarts the process when code that it has loaded changes. */

const tsx = createRequire(import.meta.url).resolve('tsx/cli')
const watchedCli = [tsx, 'watch', '--clear-screen=false', join(import.meta.dirname, 'dev-serve.ts')]

const { config, port, data } = new Command('npm run dev --')
  .option('--config <file>', "a settings file, in place of the demo's stack")
  .option('--port <number>', 'the port of the web app', parsePort)
  .addOption(new Option('--data <dir>', 'where the demo keeps its data').default(defaultDataDir()).conflicts('config'))
  .parse()
  .opts<{ config?: string; port?: number; data: string }>()

if (config) {
  const args = ['serve', '--config', config, ...(port ? ['--port', String(port)] : [])]
  const child = spawn(process.execPath, [...watchedCli, ...args], { stdio: 'inherit' })
  // Ctrl-C reaches the child from the terminal, and a second signal would cut its shutdown short.
  process.on('SIGINT', () => {}).on('SIGTERM', () => child.kill())
  await once(child, 'exit')
} else {
  const log = spawn('tail', ['-n', '0', '-F', join(data, 'patchbay.log')], { stdio: ['ignore', 'inherit', 'ignore'] })
  await demo({ port, data, cli: watchedCli }).finally(() => log.kill())
}
