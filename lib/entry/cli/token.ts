import { stringify } from 'yaml'
import { makeServiceToken } from '@/lib/entry/auth/service-tokens'

export function token(name: string, options: { group?: string[]; expires: string; json?: boolean }): void {
  const made = makeServiceToken(name, options.group ?? [], options.expires)
  if (!options.group) console.error('Warning: With no --group, this token can only read.')
  if (options.json) return console.log(JSON.stringify(made, null, 2))
  const entry = stringify([made.entry], { lineWidth: 0, defaultStringType: 'QUOTE_DOUBLE', defaultKeyType: 'PLAIN' })
  console.log(`The token, which is shown only this once:\n\n    ${made.token}\n`)
  console.log('It works once this entry is under auth.serviceTokens in the settings, and Patchbay has restarted:\n')
  console.log(entry.trimEnd().replace(/^/gm, '    '))
}
