import { isOn, optionOf, type CamelConnector } from '@/lib/domain/catalog/camel/connector'
import { skipsToNewest } from '@/lib/domain/catalog/camel/reading'
import type { Hazard } from '@/lib/domain/connector/hazard'

const SOURCE = 'camel.kamelet.salesforce-source.'

function missedEvents(camel: CamelConnector): Hazard | undefined {
  if (camel.direction !== 'source' || !skipsToNewest(camel) || camel.config['camel.source.url']) return undefined
  const key = camel.kamelet ? `${SOURCE}replayId` : 'camel.source.endpoint.replayId'
  return {
    key,
    message:
      'Events sent while the connector is stopped or restarting are missed. A replay misses none, but repeats at each start what Salesforce still keeps: up to three days of events.',
    fix: { label: 'Replay at each start', value: '-2' },
    ...(camel.config[key]?.trim() && { deliberate: true }),
  }
}

const isKameletSource = ({ kamelet, direction }: CamelConnector): boolean => kamelet && direction === 'source'
const eventKind = ({ config }: CamelConnector): string | undefined =>
  /^\s*\/?(event|data)\//.exec(config[`${SOURCE}topicName`] ?? '')?.[1]

function droppedEvents(camel: CamelConnector): Hazard | undefined {
  const kind = eventKind(camel)
  if (!isKameletSource(camel) || !kind || isOn(camel, 'rawPayload')) return undefined
  const harm =
    kind === 'event'
      ? 'Every platform event is dropped, while the connector shows as running.'
      : 'A change is written without the ID of the record that changed.'
  return {
    key: `${SOURCE}rawPayload`,
    message: `${harm} A whole event is written as a JSON string that holds its JSON, so readers must parse it twice.`,
    fix: { label: 'Write whole events', value: 'true' },
  }
}

/** An explicit `false` was chosen on purpose, so it is no hazard. */
function onlyCreates(camel: CamelConnector): Hazard | undefined {
  const [key, ...others] = ['Update', 'Delete', 'Undelete']
    .map((operation) => `${SOURCE}notifyForOperation${operation}`)
    .filter((each) => !camel.config[each]?.trim())
  const isPushTopic = isKameletSource(camel) && camel.config[`${SOURCE}topicName`] && !eventKind(camel)
  if (!isPushTopic || !key || key.endsWith('Undelete')) return undefined
  return {
    key,
    message: 'Unless told otherwise, this plugin turns off the reports of updates and deletions in the PushTopic.',
    fix: {
      label: 'Report every change',
      value: 'true',
      also: Object.fromEntries(others.map((each) => [each, 'true'])),
    },
  }
}

function refusedUpserts({ kamelet, system }: CamelConnector): Hazard | undefined {
  if (!kamelet || system !== 'salesforcecompositeupsert') return undefined
  const message =
    "An entry that Salesforce refuses is dropped without an error, and no setting prevents that. Make the connector again on Camel's generic class."
  return { key: 'connector.class', message }
}

/** Another login needs credentials that only the user has. The cards still offer this one, as some plugins have no other. */
function passwordLogin(camel: CamelConnector): Hazard | undefined {
  const type = optionOf(camel, 'authenticationType')?.[1] ?? 'USERNAME_PASSWORD'
  const key = Object.keys(camel.config).find((each) => /^camel\.\w+\.salesforce[\w-]*\.password$/.test(each))
  if (!key || type !== 'USERNAME_PASSWORD') return undefined
  const cure = camel.kamelet
    ? "This plugin has no other: make the connector again on Camel's generic class."
    : 'Edit the connector to sign in another way.'
  return {
    key,
    message: `Salesforce blocks the password login in new orgs, and is retiring it. ${cure}`,
    deliberate: true,
  }
}

export const salesforceHazards = (camel: CamelConnector): Hazard[] =>
  camel.system.startsWith('salesforce')
    ? [missedEvents, droppedEvents, onlyCreates, refusedUpserts, passwordLogin].flatMap((find) => find(camel) ?? [])
    : []
