import type { Plugins } from '@/lib/adapters/connect/plugins'
import type { Binding, Card, Offer } from '@/lib/domain/catalog/card'
import { bindingsFor } from '@/lib/domain/catalog/catalog'
import { simpleName } from '@/lib/domain/plugins/plugin'

export const defines = (plugins: Plugins, className: string, key: string, pin?: string): boolean =>
  plugins.definition(className, pin)?.some(({ name }) => name === key) ?? false

/** Undefined until Connect has said which classes the plugin has. */
function hasClasses(plugins: Plugins, { class: className, needsClasses }: Binding): boolean | undefined {
  const found = plugins.classes.of(className)
  return !needsClasses || (found && needsClasses.every((name) => found.includes(name)))
}

/** Why a binding that is installed cannot be offered. */
function faultOf(plugins: Plugins, binding: Binding): string | undefined {
  const failure = binding.needsClasses && plugins.classes.failure(binding.class)
  const unknown =
    failure && `Patchbay could not ask Kafka Connect which components ${simpleName(binding.class)} has. ${failure}`
  return binding.withheld ?? plugins.fault(binding.class) ?? unknown
}

/** A curated card as a cluster has it. */
export function curatedOffer(card: Card, plugins: Plugins): Offer {
  if (!plugins.list) return { card }
  const installed = bindingsFor(
    card,
    plugins.list,
    (className, key) => Boolean(plugins.fault(className)) || defines(plugins, className, key),
  ).filter((binding) => hasClasses(plugins, binding) !== false)
  if (installed.length === 0) {
    // Whoever might install the plugin is told first that it would be withheld.
    const fault = card.bindings.every(({ withheld }) => withheld) && card.bindings[0]?.withheld
    return { card, missing: card.bindings[0]?.artifact, ...(fault && { fault }) }
  }

  const usable = installed.filter((binding) => hasClasses(plugins, binding) && !faultOf(plugins, binding))
  if (usable[0]) return { card, binding: usable[0], usable: usable.map(({ id }) => id) }
  const fault = installed.map((binding) => faultOf(plugins, binding)).find(Boolean)
  return fault ? { card, fault } : { card }
}
