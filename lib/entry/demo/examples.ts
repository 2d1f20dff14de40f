import type { Card, Values } from '@/lib/domain/catalog/card'
import { JSON_CONVERTER, TRANSFORMS } from '@/lib/domain/catalog/cards/common'
import { httpSink } from '@/lib/domain/catalog/cards/http'
import { mirrorMaker } from '@/lib/domain/catalog/cards/mirror-maker'
import { timerSource } from '@/lib/domain/catalog/cards/timer'
import { withDeadLetterTopic } from '@/lib/domain/catalog/error-handling'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import type { Config } from '@/lib/domain/connector/config'
import type { Account } from './accounts'
import type { Ports } from './ports'

export interface Example {
  name: string
  team: string
  author: Account
  config: Config
  /** Keys and values that are put into its topic before it starts. */
  records?: [key: string, value: string][]
}

/** What the card's form would save, with the binding for the plugin that the demo installs. */
function fromCard(card: Card, bindingId: string, values: Values): Config {
  const bound = { card, binding: card.bindings.find(({ id }) => id === bindingId)! }
  return toConfig(bound, { ...initialValues(bound), ...values })
}

export function examples(ports: Ports): Example[] {
  const broker = `127.0.0.1:${ports.broker}`
  const [settlements, campaigns] = ['payments.settlement-runs', 'growth.campaign-pulses']
  const refunds = fromCard(httpSink, 'generic', {
    topics: 'payments.refunds',
    url: `http://127.0.0.1:${ports.receiver}/refunds`,
  })
  return [
    {
      name: 'settlement-clock',
      team: 'payments',
      author: 'engineer',
      config: fromCard(timerSource, 'generic', {
        topics: settlements,
        message: 'Settle open payments',
        period: '5000',
      }),
    },
    {
      name: 'settlement-webhook',
      team: 'payments',
      author: 'engineer',
      config: fromCard(httpSink, 'generic', {
        topics: settlements,
        url: `http://127.0.0.1:${ports.receiver}/settlements`,
      }),
    },
    {
      name: 'campaign-clock',
      team: 'growth',
      author: 'other-engineer',
      config: fromCard(timerSource, 'generic', { topics: campaigns, message: 'Refresh audiences', period: '10000' }),
    },
    {
      name: 'campaign-backup',
      team: 'growth',
      author: 'admin',
      config: {
        ...fromCard(mirrorMaker, 'mirror-source', {
          topics: campaigns,
          source: 'primary',
          sourceBrokers: broker,
          target: 'backup',
          targetBrokers: broker,
        }),
        // Its topic is created a moment after it starts.
        'refresh.topics.interval.seconds': '5',
      },
    },
    {
      name: 'refund-webhook',
      team: 'payments',
      author: 'engineer',
      config: withDeadLetterTopic(
        {
          ...refunds,
          'value.converter': JSON_CONVERTER,
          'value.converter.schemas.enable': 'false',
          transforms: `${refunds.transforms},takeNote`,
          'transforms.takeNote.type': `${TRANSFORMS}.ExtractField$Value`,
          'transforms.takeNote.field': 'note',
          'errors.tolerance': 'all',
        },
        'payments.refund-webhook.dead-letters',
      ),
      // Three are not JSON, and two are no object that the transform could take a field from.
      records: [
        ['1001', '{"amount":12.5,"note":"Refund of order 1001"}'],
        ['1002', 'amount=40.00;note=Refund of order 1002'],
        ['1003', '{"amount":7.99,"note":"Refund of order 1003"}'],
        ['1004', '[{"amount":3,"note":"Refund of order 1004"}]'],
        ['1005', '{"amount":18,"note":"Refund of ord'],
        ['1006', 'amount=5.25;note=Refund of order 1006'],
        ['1007', '[{"amount":60,"note":"Refund of order 1007"}]'],
        ['1008', '{"amount":21,"note":"Refund of order 1008"}'],
      ],
    },
  ]
}
