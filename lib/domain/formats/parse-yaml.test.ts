import { expect, test } from 'vitest'
import { stringify } from 'yaml'
import { parseYaml } from './parse-yaml'
import { readConnectors } from './read'

test('a Kubernetes list that is converted in parts is read whole, with the keys before and after its items', () => {
  const items = Array.from({ length: 600 }, (_, at) => ({
    kind: 'KafkaConnector',
    metadata: { name: `c${at}` },
    spec: { class: 'X', config: { query: 'q'.repeat(1100), topics: 't' } },
  }))
  const text = stringify({ note: 'n'.repeat(2000), items, kind: 'List', metadata: { resourceVersion: '' } })
  expect(parseYaml(text)).toEqual(parseYaml(text, Infinity))
  expect(readConnectors(text).connectors).toHaveLength(600)
})
