import { createServer } from 'node:http'
import { Command } from 'commander'
import next from 'next'
import { SettingsError } from '@/lib/adapters/settings/load'
import { parsePort } from '@/lib/entry/cli/commands/server'
import type { Address } from '@/lib/entry/server/address'
import { bind, nextEnvironment, type Listener } from '@/lib/entry/server/listen'
import type { Serving } from '@/lib/entry/server/process'
import { serve, type ServeOptions } from '@/lib/entry/server/serve'

/** `patchbay serve` from the source, with Next's development server in the same process. */

async function listenDev({ settings }: Serving, address: Address): Promise<Listener> {
  Object.assign(process.env, nextEnvironment(settings, address))
  const server = createServer()
  const app = next({ dev: true, hostname: address.host, port: address.port, httpServer: server })
  await app.prepare()
  const handle = app.getRequestHandler()
  server.on('request', (request, response) => void handle(request, response))
  await bind(server, address)
  return { drain: () => app.close() }
}

const program = new Command()
program
  .command('serve')
  .requiredOption('--config <file>')
  .option('--port <number>', '', parsePort)
  .action((options: ServeOptions) => serve(options, listenDev))

try {
  await program.parseAsync()
} catch (error) {
  if (!(error instanceof SettingsError)) throw error
  program.error(error.message)
}
