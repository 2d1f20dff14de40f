import { useState, type ReactNode } from 'react'
import { useFormContext, useFormState } from 'react-hook-form'
import { Field } from '@/components/ui/field'
import type { CardField } from '@/lib/domain/catalog/card'
import { checkField } from '@/lib/domain/catalog/checks/field'
import type { Config } from '@/lib/domain/connector/config'
import { useFieldCheck } from './check-store'
import type { FormValues } from './editing'
import { FieldControl } from './field-control'
import { FieldWarning } from './field-warning'
import { FixButton } from './fix-button'
import { useFormScope } from './form-scope'
import { guidedErrorName } from './guided-keys'
import { BothChanged } from './stale-notice'
import { useGuided } from './use-guided'

interface GuidedFieldProps {
  /** Its id is its key. */
  field: CardField
  /** Unless this is given, a value is stored at the key, and an empty one removes it. */
  write?: (guided: Config, value: string) => Config
}

export function GuidedField({ field, write }: GuidedFieldProps): ReactNode {
  const key = field.id
  const { checks, overwritten } = useFormScope()
  const { control, clearErrors } = useFormContext<FormValues>()
  const refusal = useFormState({ control }).errors.root?.[guidedErrorName(key)]?.message
  const [guided, change] = useGuided()
  const finding = useFieldCheck(checks, [key])
  const value = guided[key] ?? ''
  const [openedWith] = useState(value)
  const [touched, setTouched] = useState(false)
  const error =
    refusal ?? (touched ? checkField(field, value) : undefined) ?? (touched || value ? finding.error : undefined)
  if (finding.hidden && !error) return null

  function onChange(text: string): void {
    setTouched(true)
    if (refusal) clearErrors(`root.${guidedErrorName(key)}`)
    change((all) => {
      if (write) return write(all, text)
      const { [key]: _former, ...rest } = all
      return text === '' ? rest : { ...all, [key]: text }
    })
  }

  const help = field.choices?.find((choice) => choice.value === value)?.help ?? field.help
  const noted = help || finding.warning || finding.fix || overwritten.some((other) => other.key === key)
  return (
    <Field
      label={field.label}
      configKey={key}
      required={Boolean(field.required)}
      error={error}
      help={
        noted && (
          <>
            <FieldWarning>{finding.warning}</FieldWarning>
            <FixButton fix={finding.fix} onFix={onChange} />
            {help}
            <BothChanged keys={[key]} />
          </>
        )
      }
    >
      {(control) => (
        <FieldControl
          {...{ field, control, value, openedWith, onChange }}
          recommended={finding.recommended}
          clearable
        />
      )}
    </Field>
  )
}
