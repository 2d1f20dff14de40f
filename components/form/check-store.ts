import { useSyncExternalStore } from 'react'
import type { Fix } from '@/lib/base/problem'
import type { Validation } from '@/lib/contract/schemas/validation'

export type Found = Pick<Validation, 'errors' | 'warnings' | 'hints'> & {
  status: 'waiting' | 'checking' | 'checked' | 'checked-without-connect' | 'failed'
}

/** What the server last said of the config. It lives outside React, so that an answer redraws only the fields it names. */
export interface Findings {
  get: () => Found
  update: (change: Partial<Found>) => void
  subscribe: (listener: () => void) => () => void
}

export function createFindings(): Findings {
  let found: Found = { status: 'waiting', errors: [], warnings: [], hints: [] }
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

export interface Finding {
  error?: string
  warning?: string
  fix?: Fix & { key: string }
  hidden: boolean
  recommended: string[]
}

export function findingAt({ errors, warnings, hints }: Found, keys: string[]): Finding {
  const here = ({ key }: { key: string }): boolean => keys.includes(key)
  const hint = hints.find(here)
  const curable = [...errors, ...warnings].filter(here).find(({ fix }) => fix)
  return {
    error: errors.find(here)?.message,
    warning: [...new Set(warnings.filter(here).map(({ message }) => message))].join(' ') || undefined,
    fix: curable?.fix && { ...curable.fix, key: curable.key },
    hidden: hint?.visible === false,
    recommended: hint?.recommended ?? [],
  }
}

export function useFinding(findings: Findings, keys: string[]): Finding {
  // As text, so that an equal finding is the same snapshot.
  const read = (): string => JSON.stringify(findingAt(findings.get(), keys))
  return JSON.parse(useSyncExternalStore(findings.subscribe, read, read)) as Finding
}
