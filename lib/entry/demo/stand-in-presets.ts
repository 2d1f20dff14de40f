import type { Preset } from '@/lib/domain/catalog/preset'
import { writeProperties } from './jvm'
import type { PubSub } from './pubsub'
import type { Salesforce } from './salesforce'

/** What the presets and the stand-ins' page agree on. The sink has a topic of its own, so that the two make no loop. */
export const NAMES = {
  project: 'patchbay-stand-in',
  pushTopic: 'Contacts',
  sourceTopic: 'orders',
  subscription: 'orders-to-kafka',
  sinkTopic: 'from-kafka',
}

/** Writes the stand-ins' secrets to a file, and returns presets that refer to it. So the secrets can be new in each run. */
export function standInPresets(salesforce: Salesforce, pubsub: PubSub, pageUrl: string, secretsFile: string): Preset[] {
  const { clientId, userName, ...loginSecrets } = salesforce.login
  writeProperties(secretsFile, { ...loginSecrets, serviceAccountKey: pubsub.serviceAccountKey })
  const secret = (key: string): string => `\${file:${secretsFile}:${key}}`
  const link = { text: 'See what it holds, and make events', url: pageUrl }
  return [
    {
      title: 'Salesforce stand-in',
      help: 'No org at hand? The demo runs an imitation of one.',
      link,
      cards: [
        'salesforce-source',
        ...['create', 'update', 'upsert', 'delete'].map((verb) => `salesforce-${verb}-sink`),
      ],
      values: {
        login: 'password',
        loginUrl: salesforce.loginUrl,
        clientId,
        userName,
        ...Object.fromEntries(Object.keys(loginSecrets).map((key) => [key, secret(key)])),
        pushTopic: NAMES.pushTopic,
        event: 'Order__e',
        changeEvent: 'ContactChangeEvent',
        sObjectName: 'Contact',
        sObjectIdName: 'Customer_Number__c',
      },
    },
    {
      title: 'Pub/Sub stand-in',
      help: 'No Google Cloud project at hand? The demo runs an imitation of Pub/Sub.',
      link,
      cards: ['pubsub-source', 'pubsub-sink'],
      values: {
        login: 'key',
        key: secret('serviceAccountKey'),
        project: pubsub.project,
        endpoint: pubsub.endpoint,
        subscription: NAMES.subscription,
        destination: NAMES.sinkTopic,
      },
    },
  ]
}
