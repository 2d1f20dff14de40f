import type { Direction } from '@/lib/domain/catalog/card'
import { kameletClass } from '@/lib/domain/catalog/cards/camel-classes'
import { simpleName } from '@/lib/domain/plugins/plugin'
import facts from './kamelets.json' with { type: 'json' }

/** What Camel's Kamelet connectors do not say in their definitions. The data is large: keep it on the server. */

interface Facts {
  type?: string
  required?: boolean
  secret?: boolean
  default?: string
  allowed?: string[]
}

export interface KameletKey extends Facts {
  /** The property, such as `period`. */
  name: string
  /** The config key, such as `camel.kamelet.timer-source.period`. */
  key: string
  type: string
}

export interface Kamelet {
  name: string
  class: string
  artifact: string
  direction: Direction
  keys: KameletKey[]
}

/** A Kamelet's list of regions is a hint, which Camel does not enforce and AWS has outgrown. */
export const isAwsRegion = (key: string): boolean => /^camel\.kamelet\.aws-[\w-]+\.region$/.test(key)

export const KAMELETS: readonly Kamelet[] = Object.entries<Record<string, Facts>>(facts).map(([kamelet, keys]) => ({
  name: kamelet,
  class: kameletClass(kamelet).class,
  artifact: kameletClass(kamelet).artifact,
  direction: kamelet.endsWith('-sink') ? 'sink' : 'source',
  keys: Object.entries(keys).map(([name, known]) => ({
    name,
    key: `camel.kamelet.${kamelet}.${name}`,
    type: 'STRING',
    ...known,
    ...(isAwsRegion(`camel.kamelet.${kamelet}.${name}`) && { allowed: undefined }),
  })),
}))

const BY_CLASS = new Map(
  KAMELETS.flatMap((kamelet) => {
    const short = simpleName(kamelet.class)
    return [kamelet.class, short, short.replace(/Connector$/, '')].map((name) => [name, kamelet] as const)
  }),
)

/** Takes a class's full name, or a short one as Connect does. */
export const findKamelet = (className: string): Kamelet | undefined => BY_CLASS.get(className.trim())

/** A required property that has a default needs no value. */
export const needsValue = (key: KameletKey): boolean => Boolean(key.required) && key.default === undefined
