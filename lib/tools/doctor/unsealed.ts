import { pino } from 'pino'
import { ConnectClient } from '@/lib/adapters/connect/client'
import { Plugins } from '@/lib/adapters/connect/plugins'
import { removedKey } from '@/lib/adapters/records/control'
import { marksOf, proposalMarks } from '@/lib/adapters/records/marks'
import type { Revision } from '@/lib/adapters/records/revision'
import { splitKey } from '@/lib/adapters/records/status'
import type { Settings } from '@/lib/adapters/settings/schema'
import { counted } from '@/lib/base/text'
import type { Config } from '@/lib/domain/connector/config'
import { allMarks, type Marks } from '@/lib/domain/secrets/marks'
import { attempt, CALL_MS } from './attempt'
import { findingsFor, few, type Finding } from './finding'
import { claimsIn, type ControlRows, type RegistryRows, type StatusRows } from './records'

interface ClusterTables {
  registry: RegistryRows
  status: StatusRows
  control: ControlRows
}

interface Copy {
  name: string
  config: Config
  marks: Marks
}

/** Every config that the compacted topics hold for a cluster: records, claims, deleted connectors and requests. */
function copiesIn(cluster: string, { registry, status, control }: ClusterTables): Copy[] {
  const claims = claimsIn(status, cluster)
  function today(name: string): string[] {
    const order = control.get(removedKey(cluster, name))
    const removed = order?.kind === 'removed' ? order.value : undefined
    return marksOf({ row: registry.get(name), claim: claims.get(name), removed })
  }
  const copyOf = (name: string, record: Pick<Revision, 'config' | 'markedSecret'> | null): Copy[] =>
    record ? [{ name, config: record.config, marks: allMarks(record.markedSecret, today(name)) }] : []

  const controlled = [...control].flatMap(([key, row]): Copy[] => {
    if (row.kind === 'removed' && splitKey(key).cluster === cluster) return copyOf(splitKey(key).name, row.value.record)
    if (row.kind !== 'request' || row.value.cluster !== cluster) return []
    const request = row.value
    const { name, base } = request
    if (request.kind !== 'save') return copyOf(name, base)
    return [...copyOf(name, base), { name, config: request.config, marks: proposalMarks(request, today(name)) }]
  })
  return [
    ...[...registry].flatMap(([name, row]) =>
      copyOf(name, row.kind === 'record' ? row.record : row.kind === 'outside' ? row : null),
    ),
    ...[...claims].flatMap(([name, { record }]) => copyOf(name, record)),
    ...controlled,
  ]
}

/** Lists the values that lie in clear, and count as secret today. Unless Connect answers, no plugin is asked. */
export async function inspectUnsealed(
  settings: Settings,
  cluster: string,
  rows: ClusterTables,
  connectAnswers: boolean,
): Promise<Finding> {
  const connect = new ConnectClient(settings.clusters[cluster]!)
  const plugins = new Plugins(connect, pino({ enabled: false }), settings.secretKeyPatterns)
  const copies = copiesIn(cluster, rows)
  if (connectAnswers) await attempt(Promise.all(copies.map(({ config }) => plugins.ensure(config))), CALL_MS)

  const found = new Map<string, string[]>()
  for (const { name, config, marks } of copies) {
    const keys = plugins.unsealedKeys(config, marks)
    if (keys.length > 0) found.set(name, [...new Set([...(found.get(name) ?? []), ...keys])])
  }
  const { ok, warning } = findingsFor('unsealed', `Secrets on ${cluster}`)
  if (found.size === 0) return ok('No current record holds a secret in clear.')
  const listed = [...found].map(([name, keys]) => `${name} (${few(keys)})`).join(', ')
  return warning(`Secrets of ${counted(found.size, 'connector')} are stored in clear: ${listed}.`, {
    risk: 'Patchbay hides them, but whoever reads its topics sees them, and anyone signed in may have seen them before.',
    cure: 'Keep this list, which a reseal empties. Press Reseal on the Secrets page, which restarts nothing. Then rotate these secrets, since history keeps the old bytes.',
  })
}
