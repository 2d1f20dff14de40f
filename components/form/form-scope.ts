import { createContext, use } from 'react'
import type { Config } from '@/lib/domain/connector/config'
import type { Change } from '@/lib/domain/connector/diff'
import type { CheckStore } from './check-store'
import type { Editing, FormOptions } from './editing'

export interface FormScope {
  cluster: string
  editing: Editing
  checks: CheckStore
  options: FormOptions
  /** Another save's changes that this form's edits replace. */
  overwritten: Change[]
}

export const FormScopeContext = createContext<FormScope | null>(null)

/** Replaces the form's whole config. It stands apart from the scope, whose every change starts a new check. */
export const TakeConfigContext = createContext<(config: Config) => void>(() => {})

export function useFormScope(): FormScope {
  const scope = use(FormScopeContext)
  if (!scope) throw new Error('This belongs inside a ConnectorForm.')
  return scope
}
