import type { ReactNode } from 'react'
import { Field } from '@/components/ui/field'
import { SecretInput } from '@/components/ui/secret-input'
import { valueAt, type Config } from '@/lib/domain/connector/config'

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
        <SecretInput
          {...control}
          value={valueAt(values, key) ?? ''}
          onChange={(text) => onChange({ ...values, [key]: text })}
        />
      )}
    </Field>
  ))
}
