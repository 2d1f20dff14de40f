import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Checkbox, Input } from '@/components/ui/input'
import { SecretInput } from '@/components/ui/secret-input'
import type { KeyChoice } from '@/lib/domain/catalog/editing/promoted-config'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import type { Adjustments } from './use-promotion'

interface ChoiceRowProps {
  choice: KeyChoice
  to: string
  exists: boolean
  error?: string
  adjustments: Adjustments
  onAdjust: (adjustments: Adjustments) => void
}

const labelOf = (key: string): ReactNode => <code className="text-xs wrap-anywhere">{key}</code>

export function ChoiceRow({ exists, ...props }: ChoiceRowProps): ReactNode {
  const { choice, to, error, adjustments, onAdjust } = props
  const { key, source, target } = choice
  const { keep, values } = adjustments
  if (!exists || source === HIDDEN) return <ValueField {...props} />
  return (
    <label className="flex gap-2.5">
      <Checkbox
        className="mt-0.5"
        checked={keep[key] ?? choice.kept}
        onChange={({ target }) => onAdjust({ values, keep: { ...keep, [key]: target.checked } })}
      />
      <span className="min-w-0 wrap-anywhere">
        {labelOf(key)}
        <span className="block text-[13px] text-muted">
          {target === null ? `Leave it unset on ${to}` : `Keep ${target} on ${to}`}
        </span>
        {error && <span className="block text-[13px] text-danger">{error}</span>}
      </span>
    </label>
  )
}

export function ValueField({ choice, to, error, adjustments, onAdjust }: Omit<ChoiceRowProps, 'exists'>): ReactNode {
  const { key, source, target } = choice
  const { keep, values } = adjustments
  const secret = source === HIDDEN

  function type(text: string): void {
    const { [key]: _typed, ...others } = values
    onAdjust({ keep, values: secret && text === '' ? others : { ...others, [key]: text } })
  }
  const help = !secret
    ? `Copied as it is, unless ${to} needs another.`
    : target === null
      ? `Secrets are never copied. Enter the one for ${to}, or a reference.`
      : `Left empty, ${to} keeps its own.`
  const value = values[key] ?? (secret ? '' : (source ?? ''))
  return (
    <Field label={labelOf(key)} help={help} error={error}>
      {(control) =>
        secret ? (
          <SecretInput {...control} value={value} onChange={type} />
        ) : (
          <Input {...control} value={value} onChange={({ target }) => type(target.value)} />
        )
      }
    </Field>
  )
}
