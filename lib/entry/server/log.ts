import { format, stripVTControlCharacters } from 'node:util'
import { destination, pino, stdTimeFunctions, type Logger } from 'pino'
import type { Settings } from '@/lib/adapters/settings/schema'

const CONSOLE_LEVELS = { debug: 'debug', log: 'info', info: 'info', warn: 'warn', error: 'error' } as const

export function createLog(level: Settings['logLevel'], to: 'stdout' | 'stderr' = 'stdout'): Logger {
  const options = { level, timestamp: stdTimeFunctions.isoTime, formatters: { level: (level: string) => ({ level }) } }
  return pino(options, destination(to === 'stdout' ? 1 : 2))
}

/** Makes log lines of what would be plain text: Next's banner and errors, Node's warnings, and a crash. */
export function captureConsole(log: Logger): void {
  for (const method of Object.keys(CONSOLE_LEVELS) as (keyof typeof CONSOLE_LEVELS)[]) {
    console[method] = (...parts: unknown[]): void => {
      const text = stripVTControlCharacters(format(...parts)).trim()
      if (text) log[CONSOLE_LEVELS[method]]({ source: 'console' }, text)
    }
  }
  process.on('uncaughtException', (error) => {
    // Next has a listener of its own, which prints the error and carries on.
    if (process.listenerCount('uncaughtException') > 1) return
    log.fatal({ err: error }, 'crashed')
    process.exit(1)
  })
}
