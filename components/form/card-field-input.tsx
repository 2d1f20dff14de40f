import { useMemo, type ReactNode } from 'react'
import { useController, useFormContext, useWatch } from 'react-hook-form'
import { Field } from '@/components/ui/field'
import { decodeValue } from '@/lib/domain/catalog/camel-values/encoding'
import { isFieldRule, type CardField } from '@/lib/domain/catalog/card'
import { resetClusters } from '@/lib/domain/catalog/mirror/reset-clusters'
import { useFieldCheck } from './check-store'
import { draftOf, formValuesOf, isShown, type FormValues } from './editing'
import { FieldControl } from './field-control'
import { FieldWarning } from './field-warning'
import { FixButton } from './fix-button'
import { useFormScope } from './form-scope'
import { MoveQuery } from './move-query'
import { keysAt } from './place-error'
import { BothChanged } from './stale-notice'

export function CardFieldInput({ field, index }: { field: CardField; index: number }): ReactNode {
  const { editing, options, overwritten, checks } = useFormScope()
  const form = useFormContext<FormValues>()
  const { field: input, fieldState } = useController<FormValues, `fields.${number}`>({ name: `fields.${index}` })
  const { bound } = editing
  // Every field looks at every keystroke, so each reads only the few values that it depends on.
  const { rules, keys, inputs } = useMemo(() => {
    const rules = bound?.binding.rules.filter(isFieldRule).filter((rule) => rule.field === field.id && !rule.copy) ?? []
    const ids = [field.id, ...Object.keys(field.when ?? {})]
    return {
      rules,
      keys: rules.map(({ key }) => key),
      inputs: ids.map((id) => [id, editing.fields.findIndex((each) => each.id === id)] as const),
    }
  }, [bound, editing, field])
  const shown = useWatch({
    control: form.control,
    name: 'fields',
    compute: (texts: string[]) =>
      isShown(field, Object.fromEntries(inputs.map(([id, at]) => [id, texts[at] ?? ''])), options.admin),
  })
  const team = useWatch({ control: form.control, name: 'team' })
  const shownKeys = useWatch({
    control: form.control,
    name: 'rows',
    compute: (rows: FormValues['rows']) => rules.flatMap((rule) => keysAt(rule, rows)),
  })
  const finding = useFieldCheck(checks, shownKeys)
  const error = fieldState.error?.message ?? (input.value || fieldState.isDirty ? finding.error : undefined)
  if (!shown || !bound || (finding.hidden && !error)) return null

  const prefixes = field.kind === 'topics' ? options.teams.find(({ name }) => name === team)?.topicPrefixes : undefined
  const help = [
    field.choices?.find(({ value }) => value === input.value)?.help ?? field.help,
    prefixes?.length && `The team's topics start with ${prefixes.map((prefix) => `"${prefix}"`).join(' or ')}.`,
  ]
    .filter(Boolean)
    .join(' ')
  const contested = overwritten.some(({ key }) => keys.includes(key))

  const change = (value: string): void => {
    if (field.kind === 'kafka-cluster') {
      const { fields, guided, rows } = formValuesOf(
        editing,
        resetClusters(bound, draftOf(editing, form.getValues()), field.id, options.kafkaClusters),
      )
      fields.forEach((text, at) => form.setValue(`fields.${at}`, text))
      form.setValue('guided', guided)
      form.setValue('rows', rows)
    }
    if (field.resets) {
      const stale = new RegExp(field.resets)
      form.setValue(
        'rows',
        form.getValues('rows').filter(({ key }) => !stale.test(key)),
      )
    }
    input.onChange(value)
  }

  // The server's fix is a key's value, which may be encoded for Camel.
  const fix = finding.fix && { ...finding.fix, value: decodeValue(keys.at(-1) ?? '', finding.fix.value) }
  // If the field has that text already, only the key's spelling is at fault, and the config itself has to change.
  const fixButton =
    fix?.value === input.value ? <FixButton fix={finding.fix} /> : <FixButton fix={fix} onFix={change} />
  const moveQuery = error && field.queryField && input.value.includes('?') && (
    <MoveQuery url={input.value} to={field.queryField} onUrl={change} />
  )

  return (
    <Field
      label={field.label}
      configKey={keys.at(-1)}
      required={Boolean(field.required)}
      optional={!field.required && Boolean(field.section)}
      error={error}
      help={
        contested || finding.warning || finding.fix || moveQuery ? (
          <>
            <FieldWarning>{finding.warning}</FieldWarning>
            {fixButton}
            {moveQuery}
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
          openedWith={editing.opened.values[field.id] ?? ''}
          recommended={finding.recommended}
          clearable={!field.required && !field.initial && keys.length > 0}
          onChange={change}
        />
      )}
    </Field>
  )
}
