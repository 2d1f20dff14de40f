import type { FieldError } from '@/lib/base/problem'
import { fieldsOf, isFieldRule, type BoundCard } from '@/lib/domain/catalog/card'
import { recognise } from '@/lib/domain/catalog/catalog'
import { checkDeadLetterTopic } from '@/lib/domain/catalog/dead-letter-topic'
import { activeRules, toValues } from '@/lib/domain/catalog/mapping'
import { checkHistory } from '@/lib/domain/catalog/schema-history'
import type { Config } from '@/lib/domain/connector/config'
import { checkJdbcLogin } from './jdbc-login'
import { checkTables } from './jdbc-tables'
import { checkMirror } from './mirror'
import { checkMongoLogin } from './mongodb'
import { checkRouters } from './routers'

/** Camel takes a component's `client-id` for `clientId`. */
const spelling = (key: string): string =>
  key.startsWith('camel.component.') ? key.replaceAll('-', '').toLowerCase() : key

function missingKeys(bound: BoundCard, config: Config): FieldError[] {
  const given = new Map(
    Object.entries(config).flatMap(([key, value]) => (value.trim() ? [[spelling(key), value]] : [])),
  )
  const rules = bound.binding.rules.map(({ key }) => [key, given.get(spelling(key)) ?? ''])
  const active = activeRules(bound, toValues(bound, { ...config, ...Object.fromEntries(rules) })).filter(isFieldRule)
  return fieldsOf(bound)
    .filter(({ required }) => required === 'always')
    .flatMap(({ id, label }) =>
      active
        .filter(
          ({ field, key, orKeys = [] }) => field === id && ![key, ...orKeys].some((each) => given.has(spelling(each))),
        )
        .map(({ key }) => ({ key, message: `This connector cannot work without "${label}".` })),
    )
}

/** What certainly cannot work, though Connect's own validation passes it. No message quotes a value. */
export function checkConfig(config: Config): FieldError[] {
  const bound = recognise(config)
  return [
    ...(bound ? missingKeys(bound, config) : []),
    ...checkMirror(config),
    ...checkRouters(config),
    ...checkDeadLetterTopic(config),
    ...checkTables(config),
    ...checkJdbcLogin(config),
    ...checkHistory(config),
    ...checkMongoLogin(config),
  ]
}
