import type { Deployment } from '@/e2e/support/deployment'
import { test as base, expect, unique } from '@/e2e/support/fixtures'
import { fieldsOf, holds, type Values } from '@/lib/domain/catalog/card'
import { bindingFor, findCard } from '@/lib/domain/catalog/catalog'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import type { Account } from '@/lib/entry/demo/accounts'

/** The config that a card's form gives for these entries, on the named binding or the one that the cluster prefers. */
export async function configFromCard(connectUrl: string, cardId: string, entries: Values, bindingId?: string) {
  const card = findCard(cardId)!
  const plugins = await (await fetch(`${connectUrl}/connector-plugins`)).json()
  const binding = bindingId ? card.bindings.find(({ id }) => id === bindingId) : bindingFor(card, plugins)
  const bound = { card, binding: binding! }
  const values = { ...initialValues(bound), ...entries }
  const asked = fieldsOf(bound).filter(({ when }) => holds(when, values))
  expect(asked.filter((field) => checkField(field, values[field.id]!, binding))).toEqual([])
  return toConfig(bound, values)
}

export async function save(patchbay: Deployment, name: string, config: Values, account: Account = 'engineer') {
  const { status, text } = await patchbay.api(account).put(name, { config, team: 'payments' })
  expect(status, text).toBe(201)
}

/** `start` saves a connector from a card, and answers with its new, empty topic. */
export const test = base.extend<{ start: (cardId: string, entries: Values, account?: Account) => Promise<string> }>({
  async start({ patchbay, connect, topics }, use) {
    const names: string[] = []
    await use(async (cardId, entries, account) => {
      const name = unique(cardId)
      const topic = `payments.${name}`
      await topics.create(topic)
      await save(patchbay, name, await configFromCard(connect.url, cardId, { ...entries, topics: topic }), account)
      names.push(name)
      return topic
    })
    await Promise.all(names.map((name) => patchbay.api('admin').delete(name)))
    await expect.poll(async () => (await connect.names()).filter((name) => names.includes(name))).toEqual([])
  },
})
