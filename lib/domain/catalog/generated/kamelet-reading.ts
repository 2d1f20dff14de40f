import type { Kamelet, KameletKey } from '@/lib/domain/catalog/camel/kamelets'
import type { CardField } from '@/lib/domain/catalog/card'

const IN_SIGHT: Partial<CardField> = { section: 'Settings', group: undefined }

/** Neither choice is safe everywhere, and most of these Kamelets delete if nothing is said, so the form insists. */
const afterReading = (keep: string, change: string): Partial<CardField> => ({
  ...IN_SIGHT,
  label: 'After reading',
  kind: 'choice',
  required: 'form',
  placeholder: undefined,
  help: 'The connector stores no position, so neither choice is free of risk.',
  choices: [
    {
      value: 'false',
      label: keep,
      help: 'Nothing is lost, but an item that stays is written to Kafka again and again.',
    },
    {
      value: 'true',
      label: change,
      help: "This can happen before Kafka has the record, and then a failure loses the item. For most sources, camel-management in the plugin's folder prevents that.",
    },
  ],
})

/** What a generated source's field needs so that no default loses items or floods the topic. */
export function readingField({ direction, keys }: Kamelet, { name, default: preset }: KameletKey): Partial<CardField> {
  if (direction !== 'source') return {}
  if (name === 'deleteAfterRead') return afterReading('Keep the item', 'Delete the item')
  if (name === 'markAsRead') return afterReading('Leave the item unread', 'Mark the item as read')
  if (name === 'consumedQuery')
    return { help: 'It runs before Kafka has the record, so a failure or a restart can lose rows.' }
  if (/^(delay|period)$/.test(name) && preset && keys.some((key) => key.name === 'query'))
    return {
      ...IN_SIGHT,
      initial: '60000',
      help: 'Milliseconds between polls. Each one writes all that the query finds.',
    }
  return {}
}
