import type { ReactNode } from 'react'
import { useController, useFormContext, useWatch } from 'react-hook-form'
import { Field } from '@/components/ui/field'
import { isFieldRule, type CardField } from '@/lib/catalog/card'
import { resetClusters } from '@/lib/catalog/reset-clusters'
import { draftOf, formValuesOf, isShown, valuesOf, type FormValues } from './editing'
import { FieldControl } from './field-control'
import { useFormScope } from './form-scope'
import { BothChanged } from './stale-notice'

export function CardFieldInput({ field, index }: { field: CardField; index: number }): ReactNode {
  const { editing, options, overwritten } = useFormScope()
  const form = useFormContext<FormValues>()
  const { field: input, fieldState } = useController<FormValues, `fields.${number}`>({ name: `fields.${index}` })
  const shown = useWatch({
    control: form.control,
    name: 'fields',
    compute: (texts: string[]) => isShown(field, valuesOf(editing, texts), options.admin),
  })
  const team = useWatch({ control: form.control, name: 'team' })
  const { bound } = editing
  if (!shown || !bound) return null

  const rules = bound.binding.rules.filter(isFieldRule).filter((rule) => rule.field === field.id && !rule.copy)
  const keys = rules.map(({ key }) => key)
  const prefixes = field.kind === 'topics' ? options.teams.find(({ name }) => name === team)?.topicPrefixes : undefined
  const help = [
    field.choices?.find(({ value }) => value === input.value)?.help ?? field.help,
    prefixes?.length && `The team's topics are ${prefixes.map((prefix) => `${prefix}…`).join(' and ')}`,
  ]
    .filter(Boolean)
    .join(' ')
  const contested = overwritten.some(({ key }) => keys.includes(key))

  const change = (value: string): void => {
    if (field.kind === 'kafka-cluster') {
      const { fields, rows } = formValuesOf(
        editing,
        resetClusters(bound, draftOf(editing, form.getValues()), field.id, options.kafkaClusters),
      )
      fields.forEach((text, at) => form.setValue(`fields.${at}`, text))
      form.setValue('rows', rows)
    }
    input.onChange(value)
  }

  return (
    <Field
      label={field.label}
      configKey={keys.at(-1)}
      required={Boolean(field.required)}
      optional={!field.required && Boolean(field.section)}
      error={fieldState.error?.message}
      help={
        contested ? (
          <>
            {help}
            <BothChanged keys={keys} />
          </>
        ) : (
          help
        )
      }
    >
      {(control) => (
        <FieldControl
          field={prefixes?.[0] ? { placeholder: `${prefixes[0]}orders`, ...field } : field}
          control={control}
          value={input.value}
          onChange={change}
        />
      )}
    </Field>
  )
}
