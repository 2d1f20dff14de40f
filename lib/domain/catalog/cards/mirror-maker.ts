import type { Card, CardField } from '@/lib/domain/catalog/card'
import { AS_BYTES, fixed, TASKS, TASKS_RULE } from './common'
import { choiceField, numberField, textField } from './fields'

const CONNECTION = '(bootstrap|security|sasl|ssl)\\.'

function clusterFields(side: string, name: string, section: string): CardField[] {
  return [
    {
      id: side,
      label: `${name} cluster`,
      kind: 'kafka-cluster',
      section,
      required: 'form',
      pattern: { regex: '^[\\w-]+$', message: 'An alias holds only letters, digits, dashes and underscores.' },
    },
    textField(`${side}Brokers`, `${name} brokers`, {
      section,
      adminOnly: true,
      placeholder: 'host:9092',
      help: 'Empty takes the address and credentials from the settings. An address typed here gets no credentials.',
      pattern: {
        regex: '^[^\\s,]+:\\d+(\\s*,\\s*[^\\s,]+:\\d+)*$',
        message: 'Use host:port, and commas between several.',
      },
    }),
  ]
}

export const mirrorMaker: Card = {
  id: 'mirror-maker',
  title: 'MirrorMaker 2',
  summary: 'Copy topics from one Kafka cluster to another, byte for byte.',
  family: 'MirrorMaker',
  direction: 'source',
  keywords: ['mm2', 'replicate', 'replication'],
  fields: [
    ...clusterFields('source', 'Source', 'Copy from'),
    textField('topics', 'Kafka topics', {
      section: 'Copy from',
      required: 'form',
      help: 'Names, or regular expressions such as orders.*, with commas between.',
    }),
    ...clusterFields('target', 'Target', 'Copy to'),
    choiceField('policy', 'Names of the copies', {
      section: 'Copy to',
      placeholder: "the source's alias, a dot, the name",
      choices: [
        {
          value: 'org.apache.kafka.connect.mirror.IdentityReplicationPolicy',
          label: 'The same as in the source',
          help: 'Nothing then tells a copy from an original, so never mirror these topics back.',
        },
        { value: 'org.apache.kafka.connect.mirror.DefaultReplicationPolicy', label: "With the source's alias" },
      ],
    }),
    textField('exclude', 'Topics to leave out', { help: "Replaces MirrorMaker's own list of internal topics." }),
    numberField('replicas', 'Replication factor', {
      min: -1,
      initial: '-1',
      help: "Of the copies. -1 takes the target's default.",
    }),
    choiceField('acls', "The topics' ACLs", {
      initial: 'false',
      placeholder: 'copy them',
      choices: [
        { value: 'false', label: 'Leave them behind' },
        {
          value: 'true',
          label: 'Copy them',
          help: "Whoever has a reader's name on the target may then read the copies.",
        },
      ],
    }),
    TASKS,
  ],
  bindings: [
    {
      id: 'mirror-source',
      class: 'org.apache.kafka.connect.mirror.MirrorSourceConnector',
      artifact: 'org.apache.kafka:connect-mirror',
      notes: ['A topic that is created later can take ten minutes to be noticed.'],
      rules: [
        { key: 'source.cluster.alias', field: 'source', resets: `^source\\.(cluster\\.|\\w+\\.${CONNECTION})` },
        { key: 'source.cluster.bootstrap.servers', field: 'sourceBrokers' },
        {
          key: 'target.cluster.alias',
          field: 'target',
          resets: `^(target\\.cluster\\.|(target\\.\\w+|\\w+\\.override)\\.${CONNECTION})`,
        },
        { key: 'target.cluster.bootstrap.servers', field: 'targetBrokers' },
        // Without this, records go to the worker's own cluster, whatever the target says.
        { key: 'producer.override.bootstrap.servers', field: 'targetBrokers', copy: true },
        { key: 'topics', field: 'topics' },
        { key: 'topics.exclude', field: 'exclude' },
        { key: 'replication.policy.class', field: 'policy' },
        { key: 'replication.factor', field: 'replicas' },
        { key: 'sync.topic.acls.enabled', field: 'acls' },
        TASKS_RULE,
        ...fixed({
          ...AS_BYTES,
          // MirrorMaker would otherwise copy the records of aborted transactions, as ordinary ones.
          'source.consumer.isolation.level': 'read_committed',
          'heartbeats.replication.enabled': 'false',
          'offset-syncs.topic.replication.factor': '-1',
        }),
      ],
    },
  ],
}
