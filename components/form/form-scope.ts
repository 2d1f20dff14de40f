import { createContext, use } from 'react'
import type { Change } from '@/lib/connector/diff'
import type { Editing, FormOptions } from './editing'
import type { Findings } from './findings'

export interface FormScope {
  cluster: string
  editing: Editing
  findings: Findings
  options: FormOptions
  /** Another save's changes that this form's edits replace. */
  overwritten: Change[]
}

export const FormScopeContext = createContext<FormScope | null>(null)

export function useFormScope(): FormScope {
  const scope = use(FormScopeContext)
  if (!scope) throw new Error('This belongs inside a ConnectorForm.')
  return scope
}
