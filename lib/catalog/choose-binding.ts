import { fieldsOf, type Binding, type BoundCard, type Offer, type Values } from './card'

/** The bindings that a new connector can choose among, the default first. */
export const usableBindings = ({ card, binding, usable }: Offer): Binding[] =>
  usable ? card.bindings.filter(({ id }) => usable.includes(id)) : binding ? [binding] : []

/** The entries that differ from what the form started with. Only those follow the user to another binding. */
export const typedValues = (bound: BoundCard, values: Values): Values =>
  Object.fromEntries(
    fieldsOf(bound).flatMap(({ id, initial = '' }) => (values[id] === initial ? [] : [[id, values[id] ?? '']])),
  )

/** A binding's values: what was typed wherever the binding can take it, and its own defaults elsewhere. */
export const valuesOn = (bound: BoundCard, typed: Values): Values =>
  Object.fromEntries(
    fieldsOf(bound).map(({ id, initial = '', choices }) => {
      const value = typed[id]
      return [id, value !== undefined && (choices?.some((choice) => choice.value === value) ?? true) ? value : initial]
    }),
  )
