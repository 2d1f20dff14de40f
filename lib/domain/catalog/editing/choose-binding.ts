import { fieldsOf, type Binding, type BoundCard, type Offer, type Values } from '@/lib/domain/catalog/card'

/** The bindings that a new connector can choose among, the default first. */
export const usableBindings = ({ card, binding, usable }: Offer): Binding[] =>
  usable ? card.bindings.filter(({ id }) => usable.includes(id)) : binding ? [binding] : []

/** The entries that a user has changed. Only those follow to another binding, whose defaults may differ. */
export const editedValues = (before: Values, after: Values): Values =>
  Object.fromEntries(Object.entries(after).filter(([id, value]) => value !== before[id]))

/** A binding's values: what was typed wherever the binding can take it, and its own defaults elsewhere. */
export const valuesOn = (bound: BoundCard, typed: Values): Values =>
  Object.fromEntries(
    fieldsOf(bound).map(({ id, initial = '', choices }) => {
      const value = typed[id]
      return [id, value !== undefined && (choices?.some((choice) => choice.value === value) ?? true) ? value : initial]
    }),
  )
