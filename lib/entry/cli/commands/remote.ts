import type { Command } from 'commander'
import { EXIT, type ExitCode } from '@/lib/entry/cli/remote/exit-codes'
import { isFailure } from '@/lib/entry/cli/remote/failure'
import { clearProgress, note } from '@/lib/entry/cli/terminal'

const names = new Set<string>()

/** For a usage error ahead of such a command's name, as in `patchbay --json diff`. Call it after declaring them all. */
export function failLikeRemoteCommands(program: Command): void {
  program.exitOverride(({ code, exitCode }) => {
    // A mistyped `diff` must not read as "differs" either.
    const remote = code === 'commander.unknownCommand' || process.argv.some((word) => names.has(word))
    process.exit(exitCode !== 0 && remote ? EXIT.failed : exitCode)
  })
}

/** Declares a command that calls the REST API. Its usage errors exit with 2, since 1 means "differs". */
export function remoteCommand(program: Command, name: string, description: string): Command {
  names.add(name)
  return program
    .command(name)
    .description(description)
    .option('--url <address>', "Patchbay's address (default: PATCHBAY_URL, or that of the last login)")
    .exitOverride(({ exitCode }) => process.exit(exitCode === 0 ? EXIT.done : EXIT.failed))
}

/**
 * Runs such a command's action. It sets the exit code and lets the process end by itself, since `process.exit` would
 * cut off output that a pipe has yet to take.
 */
export async function run(action: () => Promise<ExitCode | void>): Promise<void> {
  for (const stream of [process.stdout, process.stderr]) {
    stream.on('error', (error: NodeJS.ErrnoException) => {
      // A reader such as `head` may leave early.
      if (error.code === 'EPIPE') return
      if (stream === process.stdout) note(`patchbay: Cannot write the output: ${error.message}.`)
      process.once('exit', () => (process.exitCode = EXIT.failed))
    })
  }
  try {
    process.exitCode = (await action()) ?? EXIT.done
    clearProgress()
  } catch (error) {
    // An error with a code was foreseen, and its message says it all. Any other is a bug, and its stack is wanted.
    if (error instanceof Error && 'code' in error) note(`patchbay: ${error.message}`)
    else console.error(error)
    process.exitCode = isFailure(error, 'unknown') ? EXIT.unknown : EXIT.failed
  }
}
