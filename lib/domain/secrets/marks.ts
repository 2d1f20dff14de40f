import { z } from 'zod'
import type { FieldError } from '@/lib/base/problem'
import type { Config } from '@/lib/domain/connector/config'
import { isStructural } from './secrets'

/** A mark is a user's word that a key of one connector is secret, whatever its name and value look like. */
export type Marks = readonly string[]

export const MAX_MARKS = 200
export const marksSchema = z.array(z.string().max(500)).max(MAX_MARKS)

/** Sorted, so that two lists of the same marks are equal. */
export const allMarks = (...lists: (Marks | undefined)[]): string[] =>
  [...new Set(lists.flatMap((list) => list ?? []))].sort()

export const sameMarks = (a: Marks | undefined, b: Marks | undefined): boolean =>
  JSON.stringify(allMarks(a)) === JSON.stringify(allMarks(b))

/** Puts the changes from `opened` to `ours` on top of `latest`. */
export function rebaseMarks(opened: Marks = [], ours: Marks = [], latest: Marks = []): string[] {
  return allMarks(ours, latest).filter((key) => !opened.includes(key) || (ours.includes(key) && latest.includes(key)))
}

/** Why a key cannot be marked, if so. A misspelt one would leave the secret in clear. */
export function markProblem(config: Config, key: string): string | undefined {
  if (isStructural(key)) return 'This key says what the connector is, so it cannot be marked as secret.'
  return Object.hasOwn(config, key) ? undefined : 'The config has no such key to mark as secret.'
}

/** A connector's marks after a save. Those that it `had` stay unless it asks for others, even if their keys are gone. */
export function nextMarks(
  config: Config,
  had: Marks = [],
  asked: Marks = had,
  inherited: Marks = [],
): { marks: string[]; errors: FieldError[] } {
  const errors = allMarks(asked).flatMap((key) => {
    const message = had.includes(key) ? undefined : markProblem(config, key)
    return message ? [{ key, message }] : []
  })
  const marks = allMarks(
    asked,
    inherited.filter((key) => !markProblem(config, key)),
  )
  return { marks, errors }
}
