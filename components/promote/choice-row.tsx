import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Checkbox, Input, Textarea } from '@/components/ui/input'
import type { Choice } from '@/lib/connector/promotion'
import { HIDDEN } from '@/lib/connector/secrets'
import type { Adjustments } from './use-promotion'

interface ChoiceRowProps {
  choice: Choice
  to: string
  exists: boolean
  error?: string
  adjustments: Adjustments
  onAdjust: (adjustments: Adjustments) => void
}

export function ChoiceRow({ choice, to, exists, error, adjustments, onAdjust }: ChoiceRowProps): ReactNode {
  const { key, source, target } = choice
  const { keep, values } = adjustments
  const label = <code className="text-xs wrap-anywhere">{key}</code>
  const secret = source === HIDDEN

  if (exists && !secret)
    return (
      <label className="flex gap-2.5">
        <Checkbox
          className="mt-0.5"
          checked={keep[key] ?? choice.kept}
          onChange={({ target }) => onAdjust({ values, keep: { ...keep, [key]: target.checked } })}
        />
        <span className="min-w-0 wrap-anywhere">
          {label}
          <span className="block text-[13px] text-muted">
            {target === null ? `Leave it unset on ${to}` : `Keep ${target} on ${to}`}
          </span>
          {error && <span className="block text-[13px] text-danger">{error}</span>}
        </span>
      </label>
    )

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
    <Field label={label} help={help} error={error}>
      {(control) =>
        secret ? (
          // A key file has line breaks, which a password input would drop.
          <Textarea
            {...control}
            rows={1}
            autoComplete="off"
            className="resize-none [-webkit-text-security:disc]"
            value={value}
            onChange={({ target }) => type(target.value)}
          />
        ) : (
          <Input {...control} value={value} onChange={({ target }) => type(target.value)} />
        )
      }
    </Field>
  )
}
