import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import type { BoundCard } from '@/lib/domain/catalog/card'
import { fieldKeys } from '@/lib/domain/catalog/editing/form-state'
import { configOf, valuesOf, type FormValues } from './editing'
import { useFormScope } from './form-scope'

export function PresetKeys({ bound }: { bound: BoundCard }): ReactNode {
  const { editing } = useFormScope()
  const [fields, guided, rows] = useWatch<FormValues, ['fields', 'guided', 'rows']>({
    name: ['fields', 'guided', 'rows'],
  })
  const elsewhere = new Set([
    'name',
    ...fieldKeys(bound, valuesOf(editing, fields)).keys(),
    ...[...guided, ...rows].map(({ key }) => key),
  ])
  const presets = Object.entries(configOf(editing, { fields, guided, rows })).filter(([key]) => !elsewhere.has(key))
  return (
    <div className="rounded-lg bg-subtle p-3 text-xs text-muted">
      <p className="mb-2">The card sets these. To override one, add its key.</p>
      <ul className="space-y-1 font-mono wrap-anywhere">
        {presets.map(([key, value]) => (
          <li key={key}>
            <span className="text-fg">{key}</span>={value}
          </li>
        ))}
      </ul>
    </div>
  )
}
