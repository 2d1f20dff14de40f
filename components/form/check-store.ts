import { useSyncExternalStore } from 'react'
import type { FieldError, Fix } from '@/lib/base/problem'
import type { Trial } from '@/lib/contract/schemas/trial'
import type { Validation } from '@/lib/contract/schemas/validation'

export type CheckState = Pick<Validation, 'errors' | 'warnings' | 'hints'> & {
  status: 'waiting' | 'checking' | 'checked' | 'checked-without-connect' | 'failed'
  /** The last trial, and what it blames on keys that have not changed since. That never keeps a config from being saved. */
  trial?: Trial
  trialErrors?: FieldError[]
}

/** What the server last said of the config. It lives outside React, so that an answer redraws only the fields it names. */
export interface CheckStore {
  get: () => CheckState
  update: (change: Partial<CheckState>) => void
  subscribe: (listener: () => void) => () => void
}

export function createCheckStore(): CheckStore {
  let found: CheckState = { status: 'waiting', errors: [], warnings: [], hints: [] }
  const listeners = new Set<() => void>()
  return {
    get: () => found,
    update(change) {
      found = { ...found, ...change }
      listeners.forEach((listener) => listener())
    },
    subscribe(listener) {
      listeners.add(listener)
      return () => listeners.delete(listener)
    },
  }
}

export interface FieldCheck {
  error?: string
  warning?: string
  fix?: Fix & { key: string }
  hidden: boolean
  recommended: string[]
}

export function fieldCheckAt({ errors, warnings, hints, trialErrors }: CheckState, keys: string[]): FieldCheck {
  const here = ({ key }: { key: string }): boolean => keys.includes(key)
  const hint = hints.find(here)
  const curable = [...errors, ...warnings].filter(here).find(({ fix }) => fix)
  return {
    error: (errors.find(here) ?? trialErrors?.find(here))?.message,
    warning: [...new Set(warnings.filter(here).map(({ message }) => message))].join(' ') || undefined,
    fix: curable?.fix && { ...curable.fix, key: curable.key },
    hidden: hint?.visible === false,
    recommended: hint?.recommended ?? [],
  }
}

export function useFieldCheck(checks: CheckStore, keys: string[]): FieldCheck {
  // As text, so that an equal finding is the same snapshot.
  const read = (): string => JSON.stringify(fieldCheckAt(checks.get(), keys))
  return JSON.parse(useSyncExternalStore(checks.subscribe, read, read)) as FieldCheck
}
