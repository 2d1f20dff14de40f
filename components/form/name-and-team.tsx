import type { ReactNode } from 'react'
import { useController } from 'react-hook-form'
import { Field, SelectField } from '@/components/ui/field'
import { Input } from '@/components/ui/input'
import type { FormValues } from './editing'
import { useFormScope } from './form-scope'

export function NameAndTeam(): ReactNode {
  const {
    editing: { stored },
    options: { teams, admin },
  } = useFormScope()
  const name = useController<FormValues, 'name'>({ name: 'name' })
  const team = useController<FormValues, 'team'>({ name: 'team' })
  const names = [...new Set([...teams.map((each) => each.name), team.field.value])].filter(Boolean)
  return (
    <div className="grid gap-4 sm:grid-cols-[2fr_1fr]">
      <Field label="Name" required help="It cannot be changed later." error={name.fieldState.error?.message}>
        {(control) => <Input {...control} {...name.field} readOnly={Boolean(stored)} />}
      </Field>
      <SelectField
        label="Team"
        required={!admin}
        error={team.fieldState.error?.message}
        {...team.field}
        disabled={Boolean(stored) && !admin}
      >
        {(admin || !team.field.value) && <option value="">{admin ? 'No team' : 'Choose…'}</option>}
        {names.map((each) => (
          <option key={each}>{each}</option>
        ))}
      </SelectField>
    </div>
  )
}
