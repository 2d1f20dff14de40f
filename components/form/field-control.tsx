import type { ChangeEvent, ReactNode } from 'react'
import { Select, Switch, Textarea } from '@/components/ui/input'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { ClusterControl } from './cluster-control'
import type { FieldControlProps } from './field-control-props'
import { useFormScope } from './form-scope'
import { KeyFileControl } from './key-file-control'
import { useIsMarked } from './marked-keys'
import { ASKED_AGAIN, SecretControl } from './secret-control'
import { SuggestingInput, TopicInput } from './suggesting-input'

export function FieldControl(given: FieldControlProps): ReactNode {
  const { editing, options } = useFormScope()
  const marked = useIsMarked(given.field)
  const missing = given.value === HIDDEN && !editing.stored
  const props = missing ? { ...given, value: '', field: { ...given.field, placeholder: ASKED_AGAIN } } : given
  const { field, control, value, openedWith, recommended, clearable, onChange } = props
  const common = {
    ...control,
    value,
    onChange: (event: ChangeEvent<{ value: string }>) => onChange(event.target.value),
  }

  if (field.kind === 'secret') return <SecretControl {...given} />
  if (field.kind === 'key-file') return <KeyFileControl {...props} />
  if (marked) return <SecretControl {...given} />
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
        {[...new Set([...(clearable || field.placeholder ? [''] : []), openedWith, value])]
          .filter((each) => !choices.some((choice) => choice.value === each))
          .map((each) => (
            <option key={each} value={each}>
              {each || (field.placeholder ? `Default: ${field.placeholder}` : 'Not set')}
            </option>
          ))}
        {choices.map((choice) => (
          <option key={choice.value} value={choice.value}>
            {choice.label}
          </option>
        ))}
      </Select>
    )
  }
  if (field.kind === 'multiline' || /[\r\n]/.test(openedWith))
    return <Textarea {...common} placeholder={field.placeholder} />
  const readOnly = field.adminOnly && !options.admin
  if (field.kind === 'topics') return <TopicInput {...common} placeholder={field.placeholder} readOnly={readOnly} />
  return (
    <SuggestingInput
      {...common}
      suggestions={[...recommended, ...(field.suggestions ?? [])]}
      placeholder={field.placeholder}
      readOnly={readOnly}
      className={field.kind === 'number' ? 'max-w-44 tabular-nums' : undefined}
    />
  )
}
