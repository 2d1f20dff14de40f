import type { ReactNode } from 'react'
import { SelectField } from '@/components/ui/field'
import { Card } from '@/components/ui/panel'
import type { Binding } from '@/lib/domain/catalog/card'
import { simpleName } from '@/lib/domain/plugins/plugin'
import { useFormScope } from './form-scope'

interface BindingChoiceProps {
  /** The default comes first. */
  bindings: Binding[]
  onChoose: (binding: Binding) => void
}

function labelOf({ label, class: className, untested }: Binding, index: number): string {
  const remarks = [index === 0 && 'recommended', untested && 'not tested'].filter(Boolean)
  return [label ?? simpleName(className), ...remarks].join(', ')
}

/** Asks which plugin runs a new connector, on a cluster that has several for its card. */
export function BindingChoice({ bindings, onChoose }: BindingChoiceProps): ReactNode {
  const { bound } = useFormScope().editing
  // The JSON view can turn the config into another card's.
  const chosen = bindings.find(({ id, class: name }) => id === bound?.binding.id && name === bound.binding.class)
  if (bindings.length < 2 || !chosen) return null
  return (
    <Card className="p-4 sm:p-5">
      <SelectField
        label="Runs with"
        configKey="connector.class"
        help={chosen.help ?? 'This cluster has several plugins that can do this. What you have typed is kept.'}
        value={chosen.id}
        onChange={({ target }) => onChoose(bindings[target.selectedIndex]!)}
      >
        {bindings.map((binding, index) => (
          <option key={binding.id} value={binding.id}>
            {labelOf(binding, index)}
          </option>
        ))}
      </SelectField>
    </Card>
  )
}
