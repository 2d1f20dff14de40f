import { mirrorKind } from '@/lib/catalog/mirror-sides'
import type { Config } from '@/lib/connector/config'
import type { Hazard } from '@/lib/connector/hazard'

const ACLS = 'sync.topic.acls.enabled'

/** Whoever writes `true` has chosen the copying. */
export function mirrorHazards(config: Config): Hazard[] {
  if (mirrorKind(config) !== 'Source' || config[ACLS]?.trim()) return []
  const message =
    "Unless told otherwise, MirrorMaker copies the topics' ACLs, so whoever has a reader's name on the target cluster may read the copies. ACLs that were copied stay."
  return [{ key: ACLS, message, fix: { label: 'Stop copying ACLs', value: 'false' } }]
}
