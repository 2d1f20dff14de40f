import type { FieldError } from '@/lib/base/problem'
import { jdbcSink, NO_PLACEHOLDER } from '@/lib/domain/catalog/cards/jdbc-sink'
import { connectorClass, type Config } from '@/lib/domain/connector/config'

/** Connect's validation of Debezium's JDBC sink does not sign in, so it passes a login that the plugin will rewrite. */
export function checkJdbcLogin(config: Config): FieldError[] {
  if (connectorClass(config) !== jdbcSink.bindings[0]!.class) return []
  return ['connection.username', 'connection.password']
    .filter((key) => !new RegExp(NO_PLACEHOLDER.regex).test(config[key] ?? ''))
    .map((key) => ({ key, message: NO_PLACEHOLDER.message }))
}
