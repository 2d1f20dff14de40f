import type { ReactNode } from 'react'
import {
  DEAD_LETTER_FIELDS,
  DEAD_LETTER_TOPIC,
  ERROR_FIELDS,
  withDeadLetterTopic,
} from '@/lib/domain/catalog/error-handling'
import { cardKeys, isSink } from './editing'
import { useFormScope } from './form-scope'
import { GuidedField } from './guided-field'
import { useGuided } from './use-guided'

export function ErrorHandling(): ReactNode {
  const { editing } = useFormScope()
  const [guided] = useGuided()
  const taken = cardKeys(editing)
  const deadLetter = DEAD_LETTER_FIELDS.filter(
    ({ id }) => isSink(editing) && (id === DEAD_LETTER_TOPIC || guided[DEAD_LETTER_TOPIC] || id in guided),
  )
  return [...ERROR_FIELDS, ...deadLetter]
    .filter(({ id }) => !taken.has(id))
    .map((field) => (
      <GuidedField
        key={field.id}
        field={field}
        write={field.id === DEAD_LETTER_TOPIC ? withDeadLetterTopic : undefined}
      />
    ))
}
