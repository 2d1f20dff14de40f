import { expect, test } from 'vitest'
import { warnCheckpoints } from './checkpoints'

const SEPARATOR = 'replication.policy.separator'
const CLASS = 'replication.policy.class'
const PACKAGE = 'org.apache.kafka.connect.mirror'
const of =
  (kind) =>
  (more = {}) => ({
    'connector.class': `${PACKAGE}.Mirror${kind}Connector`,
    'source.cluster.alias': 'a',
    'source.cluster.bootstrap.servers': '127.0.0.1:1',
    'target.cluster.bootstrap.servers': '127.0.0.1:2',
    ...more,
  })
const [mirror, checkpoint, heartbeat] = ['Source', 'Checkpoint', 'Heartbeat'].map(of)
const odd = { [SEPARATOR]: '_' }

test.each([
  ['a checkpoint connector with another separator', checkpoint(), [mirror(odd)], [SEPARATOR]],
  ['a mirror with another separator', mirror(odd), [checkpoint()], [SEPARATOR]],
  ['another policy', checkpoint(), [mirror({ [CLASS]: `${PACKAGE}.IdentityReplicationPolicy` })], [CLASS]],
  [
    'defaults written out',
    checkpoint({ [SEPARATOR]: '.', [CLASS]: `${PACKAGE}.DefaultReplicationPolicy` }),
    [mirror()],
    [],
  ],
  ['a checkpoint connector that fits one of two mirrors', checkpoint(), [mirror(odd), mirror()], []],
  ["a mirror beside another's checkpoint connector", mirror(odd), [checkpoint(), mirror()], []],
  [
    'a mirror to another cluster',
    checkpoint(),
    [mirror({ ...odd, 'target.cluster.bootstrap.servers': '127.0.0.1:3' })],
    [],
  ],
  ['heartbeats', mirror(odd), [heartbeat()], []],
])('%s', (_title, config, others, keys) => {
  const warnings = warnCheckpoints(config, () => others.map((each) => ({ name: 'other', config: each })))
  expect(warnings.map(({ key }) => key)).toEqual(keys)
})
