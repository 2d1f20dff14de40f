import type { ChangeEvent, ReactNode } from 'react'
import { Input, Select, Switch, Textarea } from '@/components/ui/input'
import { HIDDEN } from '@/lib/connector/secrets'
import { ClusterControl } from './cluster-control'
import type { FieldControlProps } from './field-control-props'
import { useFormScope } from './form-scope'
import { KeyFileControl } from './key-file-control'

export function FieldControl(props: FieldControlProps): ReactNode {
  const { field, control, value, onChange } = props
  const { editing, options } = useFormScope()
  const openedWith = editing.opened.values[field.id] ?? ''
  const common = {
    ...control,
    value,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  }

  if (field.kind === 'key-file') return <KeyFileControl {...props} />
  if (field.kind === 'kafka-cluster') return <ClusterControl {...props} />
  if (field.kind === 'switch') {
    return (
      <Switch
        {...control}
        checked={/^true$/i.test(value)}
        onChange={({ target }) => onChange(String(target.checked))}
      />
    )
  }
  if (field.kind === 'choice') {
    const choices = (field.choices ?? []).filter(
      (choice) => options.admin || !choice.adminOnly || choice.value === openedWith,
    )
    return (
      <Select {...common}>
        {field.placeholder && <option value="">Default: {field.placeholder}</option>}
        {!choices.some((choice) => choice.value === openedWith) && (openedWith || !field.placeholder) && (
          <option value={openedWith}>{openedWith || 'Not set'}</option>
        )}
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </Select>
    )
  }
  if (field.kind === 'secret') {
    const stored = openedWith === HIDDEN
    return (
      <Input
        {...control}
        type={value.startsWith('${') ? 'text' : 'password'}
        autoComplete="new-password"
        placeholder={stored ? 'Stored. Type to replace it.' : field.placeholder}
        value={value === HIDDEN ? '' : value}
        onChange={({ target }) => onChange(target.value || (stored ? HIDDEN : ''))}
      />
    )
  }
  if (field.kind === 'multiline' || /[\r\n]/.test(openedWith))
    return <Textarea {...common} placeholder={field.placeholder} />
  return (
    <Input
      {...common}
      placeholder={field.placeholder}
      readOnly={field.adminOnly && !options.admin}
      className={field.kind === 'number' ? 'max-w-44 tabular-nums' : undefined}
    />
  )
}
