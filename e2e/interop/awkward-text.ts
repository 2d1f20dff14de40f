import type { Deployment } from '@/e2e/support/deployment'
import { expect, unique } from '@/e2e/support/fixtures'
import { fieldsOf, type Values } from '@/lib/domain/catalog/card'
import { findCard } from '@/lib/domain/catalog/catalog'
import { checkField } from '@/lib/domain/catalog/checks/field'
import { fieldKeys } from '@/lib/domain/catalog/editing/form-state'
import { initialValues, toConfig } from '@/lib/domain/catalog/mapping'
import type { Account } from '@/lib/entry/demo/accounts'

const PIECES = ['+', '%', '%41', '&', '?', '#', ' ', '\n']

/**
 * The entries, with the named fields grown by every awkward piece that neither the form nor the server refuses at that
 * field. So whatever this answers has to arrive as it is.
 */
export async function awkward(
  patchbay: Deployment,
  cardId: string,
  entries: Values,
  ids: string[],
  account: Account = 'engineer',
) {
  const [card, api] = [findCard(cardId)!, patchbay.api(account)]
  const bound = { card, binding: card.bindings[0]! }
  const grown = { ...entries }
  for (const piece of PIECES) {
    const tried = Object.fromEntries(ids.map((id) => [id, `${grown[id]}${piece}z`]))
    const values = { ...initialValues(bound), topics: 'payments.a', ...grown, ...tried }
    const body = { config: toConfig(bound, values), team: 'payments' }
    let errors: { key: string }[] = []
    // Validations are rate-limited.
    await expect(async () => {
      const answer = await api.request('POST', `${api.path(unique('try'))}/validate`, { body })
      expect(answer.status, answer.text).toBe(200)
      errors = answer.body.errors
    }).toPass({ timeout: 45_000 })
    const refused = [
      ...errors.map(({ key }) => fieldKeys(bound, values).get(key) ?? key),
      ...fieldsOf(bound).flatMap((field) =>
        field.id in tried && checkField(field, tried[field.id]!, bound.binding) ? field.id : [],
      ),
    ]
    expect(ids, `only the fields with ${JSON.stringify(piece)} are refused`).toEqual(expect.arrayContaining(refused))
    for (const id of ids) if (!refused.includes(id)) grown[id] = tried[id]!
  }
  for (const id of ids) expect(grown[id], `${id} takes a "+"`).toContain('+')
  return grown
}
