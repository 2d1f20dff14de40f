import type { FieldError } from '@/lib/base/problem'
import { asCamel, isOn } from '@/lib/domain/catalog/camel/connector'
import { changingSwitch } from '@/lib/domain/catalog/camel/reading'
import type { Config } from '@/lib/domain/connector/config'

const DELETES = 'Whatever the connector reads is deleted at the source, for every other reader too.'
const MARKS = 'Each message that the connector reads is marked as read in the mailbox.'

/** Tells the author of a Camel source that it changes what it reads. That is often the point, so it is no hazard. */
export function warnReading(config: Config): FieldError[] {
  const camel = asCamel(config)
  const found = camel?.direction === 'source' && !isOn(camel, 'moveAfterRead') && changingSwitch(camel)
  if (!found) return []
  const effect = found.option === 'markAsRead' ? MARKS : DELETES
  return [{ key: found.key, message: found.given ? effect : `This is on unless you set it to false. ${effect}` }]
}
