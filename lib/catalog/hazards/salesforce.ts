import { optionOf, type CamelConnector } from '@/lib/catalog/camel-connector'
import { skipsToNewest } from '@/lib/catalog/camel-reading'
import type { Hazard } from '@/lib/connector/hazard'

function missedEvents(camel: CamelConnector): Hazard | undefined {
  if (camel.direction !== 'source' || !skipsToNewest(camel) || camel.config['camel.source.url']) return undefined
  const key = camel.kamelet ? 'camel.kamelet.salesforce-source.replayId' : 'camel.source.endpoint.replayId'
  return {
    key,
    message:
      'Events sent while the connector is stopped or restarting are missed. A replay misses none, but repeats at each start what Salesforce still keeps: up to three days of events.',
    fix: { label: 'Replay at each start', value: '-2' },
    ...(camel.config[key]?.trim() && { deliberate: true }),
  }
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
  camel.system.startsWith('salesforce') ? [missedEvents, passwordLogin].flatMap((find) => find(camel) ?? []) : []
