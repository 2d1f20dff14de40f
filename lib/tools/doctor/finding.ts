import type { Settings } from '@/lib/adapters/settings/schema'
import { shellWord, some } from '@/lib/base/text'
import type { Finding, Level } from '@/lib/contract/schemas/checkup'

export type { Finding }

/** What could happen, and what to do about it. Every warning and danger has this. */
export interface Advice {
  risk: string
  cure: string
  command?: string
}

export interface FindingBuilders {
  ok(summary: string): Finding
  warning(summary: string, advice: Advice): Finding
  danger(summary: string, advice: Advice): Finding
}

export function findingsFor(check: string, subject: string): FindingBuilders {
  const at =
    (level: Level) =>
    (summary: string, advice?: Advice): Finding => ({ level, check, subject, summary, ...advice })
  return { ok: at('ok'), warning: at('warning'), danger: at('danger') }
}

const SHOWN = 5
const LONGEST = 200

/** For text from outside, which can have any length. */
export const clipped = (text: string): string => (text.length > LONGEST ? `${text.slice(0, LONGEST)}…` : text)

export const few = (names: string[]): string => some(names.map(clipped), SHOWN)

/** An address without what may be a secret: its user, password and query. */
export const shownUrl = (url: string): string => clipped(url.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/s, ''))

export const sentence = (text: string): string => (text.endsWith('.') ? text : `${text}.`)

/** The arguments of the commands that findings suggest, quoted for the shell. */
export interface CommandArgs {
  file: string
  broker: string
}

export const commandArgs = ({ kafka }: Settings, file: string): CommandArgs => ({
  file: shellWord(file),
  broker: shellWord(kafka.brokers[0]!),
})
