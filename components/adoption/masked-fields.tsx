import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import { valueAt, type Config } from '@/lib/connector/config'

interface MaskedFieldsProps {
  keys: string[]
  values: Config
  onChange: (values: Config) => void
}

export function MaskedFields({ keys, values, onChange }: MaskedFieldsProps): ReactNode {
  return keys.map((key) => (
    <Field
      key={key}
      label={<code className="text-xs wrap-anywhere">{key}</code>}
      help="The whole value, as the connector has it. Patchbay cannot check it."
      className="mt-2 max-w-md"
    >
      {(control) => (
        <Input
          {...control}
          type="password"
          autoComplete="new-password"
          value={valueAt(values, key) ?? ''}
          onChange={(event) => onChange({ ...values, [key]: event.target.value })}
        />
      )}
    </Field>
  ))
}
