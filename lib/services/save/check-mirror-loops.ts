import type { FieldError } from '@/lib/base/problem'
import { checkAgainstMirrors } from '@/lib/domain/catalog/checks/mirror'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'

/** Looks at every Connect cluster, since the two directions of a mirror usually run on different ones. */
export function checkMirrorLoops(app: App, connectorKey: ConnectorKey, config: Config): FieldError[] {
  if (mirrorKind(config) !== 'Source') return []
  const others = app.views
    .all()
    .map(({ connector }) => connector)
    .filter(
      ({ cluster, name, sync }) =>
        sync !== 'deleting' && (cluster !== connectorKey.cluster || name !== connectorKey.name),
    )
  return checkAgainstMirrors(config, others)
}
