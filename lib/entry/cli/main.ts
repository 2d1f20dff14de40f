import { Command } from 'commander'
import manifest from '@/package.json'
import { accessCommands } from './commands/access'
import { connectorCommands } from './commands/connectors'
import { enrichCommand } from './commands/enrich'
import { fileCommands } from './commands/files'
import { failLikeRemoteCommands } from './commands/remote'
import { serverCommands } from './commands/server'
import { topicCommands } from './commands/topic'

const program = new Command('patchbay').description(manifest.description).version(manifest.version)

// These only declare commands. Each action imports its own code, so that none pays for another's start-up.
serverCommands(program)
connectorCommands(program)
fileCommands(program)
enrichCommand(program)
topicCommands(program)
accessCommands(program)
failLikeRemoteCommands(program)

try {
  await program.parseAsync()
} catch (error) {
  // An error with a code was foreseen, and its message says it all. Any other is a bug, and its stack is wanted.
  console.error(error instanceof Error && 'code' in error ? `patchbay: ${error.message}` : error)
  process.exit(1)
}
