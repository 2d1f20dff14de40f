import { useState, type ReactNode } from 'react'
import { Input, Select } from '@/components/ui/input'
import type { FieldControlProps } from './field-control-props'
import { useFormScope } from './form-scope'

/** No alias in the settings can hold a space. */
const ANOTHER = 'another cluster'

export function ClusterControl({ field, control, value, onChange }: FieldControlProps): ReactNode {
  const { kafkaClusters, admin } = useFormScope().options
  const unlisted = value !== '' && !kafkaClusters.some(({ alias }) => alias === value)
  const [typing, setTyping] = useState(admin && unlisted)
  return (
    <>
      <Select
        {...control}
        value={typing ? ANOTHER : value}
        onChange={({ target }) => {
          setTyping(target.value === ANOTHER)
          onChange(target.value === ANOTHER ? '' : target.value)
        }}
      >
        <option value="">
          {kafkaClusters.length > 0 || admin ? 'Choose…' : 'None yet: ask an admin to set kafkaClusters'}
        </option>
        {kafkaClusters.map(({ alias, brokers }) => (
          <option key={alias} value={alias}>
            {alias} ({brokers.join(', ')})
          </option>
        ))}
        {unlisted && !typing && <option>{value}</option>}
        {admin && <option value={ANOTHER}>Another cluster…</option>}
      </Select>
      {typing && (
        <Input
          aria-label={`${field.label} alias`}
          placeholder="An alias for it"
          value={value}
          onChange={({ target }) => onChange(target.value)}
        />
      )}
    </>
  )
}
