import { useSyncExternalStore, type ReactNode } from 'react'
import { useFormContext, useFormState } from 'react-hook-form'
import { ValidationWait } from '@/components/ui/validation-wait'
import type { FieldError } from '@/lib/base/problem'
import { CHAINS } from '@/lib/domain/catalog/chain'
import type { CheckState } from './check-store'
import type { FormValues } from './editing'
import { FixButton } from './fix-button'
import { useFormScope } from './form-scope'
import { placeError } from './place-error'

function summary(status: CheckState['status'], left: number): string {
  if (status === 'waiting') return ''
  if (status === 'checking') return 'Checking…'
  if (status === 'failed') return 'Not checked. Review tries again.'
  if (left > 0) return `${left} left to fill in or fix`
  return status === 'checked' ? 'Kafka Connect accepts this config' : ''
}

function useFound(): CheckState {
  const { checks } = useFormScope()
  return useSyncExternalStore(checks.subscribe, checks.get, checks.get)
}

export function CheckStatus(): ReactNode {
  const { errors, isSubmitting } = useFormState<FormValues>()
  const { name, team, fields, rows } = errors
  const found = useFound()
  const { editing, options } = useFormScope()
  const { getValues } = useFormContext<FormValues>()
  const places = new Set(found.errors.map(({ key }) => placeError(editing, getValues(), options.admin, key) ?? key))
  // The form's own checks may refuse fields that Kafka Connect accepts.
  const marked = [name, team, fields, rows].flat().filter(Boolean).length
  return (
    <div className="mr-auto min-w-0">
      <p className="text-[13px] text-muted">{summary(found.status, Math.max(places.size, marked))}</p>
      {(isSubmitting || found.status === 'checking') && <ValidationWait />}
    </div>
  )
}

/** The errors and warnings that have no field to sit at, or all of them while no field is in view. */
export function LooseFindings({ all }: { all: boolean }): ReactNode {
  const { editing, options } = useFormScope()
  const { getValues } = useFormContext<FormValues>()
  const { errors, warnings } = useFound()
  const unplaced = ({ key }: FieldError): boolean => all || !placeError(editing, getValues(), options.admin, key)
  // The editor of a chain has a place for an error of the whole list, but none for a warning.
  const ofChain = ({ key }: FieldError): boolean => CHAINS.some((chain) => chain === key)
  const loose = [
    ...errors.filter(unplaced).map((error) => ({ ...error, tone: 'text-danger' })),
    ...warnings
      .filter((each) => unplaced(each) || ofChain(each))
      .map((warning) => ({ ...warning, tone: 'text-warning' })),
  ]
  if (loose.length === 0) return null
  return (
    <ul aria-label="Findings" className="space-y-1 text-[13px] wrap-anywhere">
      {loose.map(({ key, message, tone, fix }) => (
        <li key={key + message} className={tone}>
          <code className="text-xs">{key}</code>: {message}
          <FixButton fix={fix && { ...fix, key }} />
        </li>
      ))}
    </ul>
  )
}
