import { useRef } from 'react'
import type { UseFormReturn } from 'react-hook-form'
import type { Binding, Values } from '@/lib/domain/catalog/card'
import { editedValues, valuesOn } from '@/lib/domain/catalog/editing/choose-binding'
import { initialValues } from '@/lib/domain/catalog/mapping'
import { draftOf, editNew, formValuesOf, type Editing, type FormValues } from './editing'

/** Moves a new connector's form to another binding of its card, with all that was typed. */
export function useBindingChoice(
  form: UseFormReturn<FormValues>,
  editing: Editing,
  setEditing: (editing: Editing) => void,
): (binding: Binding) => void {
  // What a binding has no place for waits in `typed`, in case the user comes back.
  const earlier = useRef<{ typed: Values; shown: Values }>(undefined)

  return (binding) => {
    if (!editing.bound) return
    const current = form.getValues()
    const { values, rows } = draftOf(editing, current)
    const before = earlier.current?.shown ?? initialValues(editing.bound)
    const typed = { ...earlier.current?.typed, ...editedValues(before, values) }

    const bound = { card: editing.bound.card, binding }
    const [next, shown] = [editNew(bound), valuesOn(bound, typed)]
    earlier.current = { typed, shown }
    form.reset({ ...current, ...formValuesOf(next, { values: shown, rows }) })
    setEditing({ ...next, state: editing.state })

    const url = new URL(window.location.href)
    url.searchParams.set('binding', binding.id)
    window.history.replaceState(null, '', url)
  }
}
