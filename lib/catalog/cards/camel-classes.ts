import type { Binding, CardField, Direction } from '@/lib/catalog/card'

const GROUP = 'org.apache.camel.kafkaconnector'

const capitalised = (word: string): string => word[0]!.toUpperCase() + word.slice(1)

/** The class that Camel generates for a Kamelet such as `timer-source`. */
export function kameletClass(kamelet: string): Pick<Binding, 'id' | 'class' | 'artifact'> {
  const word = kamelet.replaceAll('-', '')
  const direction = kamelet.endsWith('-sink') ? 'Sink' : 'Source'
  return {
    id: 'kamelet',
    class: `${GROUP}.${word}.Camel${capitalised(word)}${direction}Connector`,
    artifact: `${GROUP}:camel-${kamelet}-kafka-connector`,
  }
}

/** Camel's generic class. A whole `.url` would win over the keys that a binding maps. */
export function genericClass(
  direction: Direction,
  ...components: [string, ...string[]]
): Pick<Binding, 'id' | 'class' | 'artifact' | 'identity'> {
  return {
    id: 'generic',
    class: `${GROUP}.Camel${capitalised(direction)}Connector`,
    artifact: `${GROUP}:camel-kafka-connector with org.apache.camel:camel-${components[0]}`,
    identity: { [`camel.${direction}.component`]: components, [`camel.${direction}.url`]: null },
  }
}

/** For values that become part of a Camel URI, where these characters would start an option. */
export const URI_SAFE: CardField['pattern'] = { regex: '^[^?&]*$', message: 'Camel cannot take "?" or "&" here.' }
