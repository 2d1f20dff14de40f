import type { Card, Values } from '@/lib/domain/catalog/card'
import { httpSink } from '@/lib/domain/catalog/cards/http'
import { mirrorMaker } from '@/lib/domain/catalog/cards/mirror-maker'
import { timerSource } from '@/lib/domain/catalog/cards/timer'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import type { Config } from '@/lib/domain/connector/config'
import type { Account } from './accounts'
import type { Ports } from './ports'

export interface Example {
  name: string
  team: string
  author: Account
  config: Config
}

/** What the card's form would save, with the binding for the plugin that the demo installs. */
function fromCard(card: Card, bindingId: string, values: Values): Config {
  const bound = { card, binding: card.bindings.find(({ id }) => id === bindingId)! }
  return toConfig(bound, { ...initialValues(bound), ...values })
}

export function examples(ports: Ports): Example[] {
  const broker = `127.0.0.1:${ports.broker}`
  const [settlements, campaigns] = ['payments.settlement-runs', 'growth.campaign-pulses']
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
  ]
}
