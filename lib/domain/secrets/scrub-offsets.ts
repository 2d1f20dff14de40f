import type { Config } from '@/lib/domain/connector/config'
import { reprint } from '@/lib/domain/offsets/offsets'
import { scrub } from './scrub'
import { findSecrets, HIDDEN } from './secrets'

/** Hides the known secrets, and whatever in a URI could be one: there Connect has resolved references too. */
export function scrubText(text: string, secrets: string[], key = ''): string {
  const known: Config = Object.fromEntries(secrets.entries())
  const rest = scrub(text, known, new Set(Object.keys(known)))
    .replace(/\/\/[^\s?]{1,600}@/g, `//${HIDDEN}@`)
    .replace(/\?[\w.%[\]-]{1,200}=.*/s, `?${HIDDEN}`)
  return findSecrets({ [`offset.${key}`]: rest.replaceAll(HIDDEN, '') }, new Set()).size > 0 ? HIDDEN : rest
}

export const scrubJson = (json: string, secrets: string[]): string =>
  reprint(json, { string: (value, key) => scrubText(value, secrets, key) })
