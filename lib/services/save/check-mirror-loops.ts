import { checkAgainstMirrors } from '@/lib/domain/catalog/checks/mirror'
import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import type { FieldError } from '@/lib/base/problem'
import type { App, Place } from '@/lib/services/app'

/** Looks at every Connect cluster, since the two directions of a mirror usually run on different ones. */
export function checkMirrorLoops(app: App, place: Place, config: Config): FieldError[] {
  if (mirrorKind(config) !== 'Source') return []
  const others = app.views
    .all()
    .map(({ connector }) => connector)
    .filter(({ cluster, name, sync }) => sync !== 'deleting' && (cluster !== place.cluster || name !== place.name))
  return checkAgainstMirrors(config, others)
}
