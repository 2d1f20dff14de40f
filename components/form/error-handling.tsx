import type { ReactNode } from 'react'
import { useWatch } from 'react-hook-form'
import { NO_FREE_NAME } from '@/lib/domain/catalog/dead-letter-topic'
import {
  DEAD_LETTER_FIELDS,
  DEAD_LETTER_TOPIC,
  ERROR_FIELDS,
  withDeadLetterTopic,
} from '@/lib/domain/catalog/error-handling'
import { cardKeys, isSink, type FormValues } from './editing'
import { useFormScope } from './form-scope'
import { GuidedField } from './guided-field'
import { isEveryNameRead } from './use-dead-letter-topic'
import { useGuided } from './use-guided'

export function ErrorHandling(): ReactNode {
  const { editing, options } = useFormScope()
  const [guided] = useGuided()
  const taken = cardKeys(editing)
  const unset = !editing.stored && isSink(editing) && !guided[DEAD_LETTER_TOPIC]
  const lacksName = useWatch({ compute: (values: FormValues) => unset && isEveryNameRead(editing, options, values) })
  const deadLetter = DEAD_LETTER_FIELDS.filter(
    ({ id }) => isSink(editing) && (id === DEAD_LETTER_TOPIC || guided[DEAD_LETTER_TOPIC] || id in guided),
  )
  const noted = deadLetter.map((field) =>
    field.id === DEAD_LETTER_TOPIC && lacksName ? { ...field, help: NO_FREE_NAME } : field,
  )
  return [...ERROR_FIELDS, ...noted]
    .filter(({ id }) => !taken.has(id))
    .map((field) => (
      <GuidedField
        key={field.id}
        field={field}
        write={field.id === DEAD_LETTER_TOPIC ? withDeadLetterTopic : undefined}
      />
    ))
}
