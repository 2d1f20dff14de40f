import type { FieldError } from '@/lib/base/problem'
import { valueAt, type Config } from '@/lib/domain/connector/config'
import { redirectedSecrets } from '@/lib/domain/secrets/kept-secrets'
import { isSealed } from '@/lib/domain/secrets/secrets'
import type { App } from '@/lib/services/app'
import { opened } from '@/lib/services/secrets/opened'
import type { Current } from '@/lib/services/write/commit'

/**
 * Whoever can write to the topic can put a copied sealed value beside an address of their own. So until an outside
 * write has been applied, its sealed values may be kept only for the addresses that they were last applied with.
 */
export function outsideSecretErrors(
  app: App,
  { connectorKey, cluster, record }: Current,
  after: Config,
  kept: string[],
): FieldError[] {
  const applied = cluster.stored(connectorKey.name).claim?.record
  if (record?.author !== null || applied?.revision === record.revision) return []
  const trusted = opened(app, connectorKey, applied?.config)
  return kept
    .filter((key) => isSealed(record.config[key]!))
    .flatMap((key) =>
      valueAt(trusted, key) === after[key]
        ? redirectedSecrets([key], trusted, after)
        : [{ key, message: 'This secret comes from an outside write that was never applied. Enter it again.' }],
    )
}
