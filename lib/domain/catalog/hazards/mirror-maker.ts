import { mirrorKind } from '@/lib/domain/catalog/mirror/sides'
import type { Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'

const COPIES_ACLS: Hazard = {
  key: 'sync.topic.acls.enabled',
  message:
    "Unless told otherwise, MirrorMaker copies the topics' ACLs, so whoever has a reader's name on the target cluster may read the copies. ACLs that were copied stay.",
  fix: { label: 'Stop copying ACLs', value: 'false' },
}

const COPIES_ABORTED: Hazard = {
  key: 'source.consumer.isolation.level',
  message:
    'The records of aborted transactions are copied as ordinary ones, which no reader of the copy can tell apart.',
  fix: { label: 'Copy only committed records', value: 'read_committed' },
}

/** Only MirrorMaker's defaults count as hazards, since an explicit value was chosen on purpose. */
export function mirrorHazards(config: Config): Hazard[] {
  if (mirrorKind(config) !== 'Source') return []
  const isolated = Object.keys(config).some((key) =>
    /^(source\.cluster|(source\.)?consumer)\.isolation\.level$/.test(key),
  )
  return [...(config[COPIES_ACLS.key]?.trim() ? [] : [COPIES_ACLS]), ...(isolated ? [] : [COPIES_ABORTED])]
}
