import { RESELECT } from '@/lib/domain/catalog/cards/debezium-reselect'
import { slotOf } from '@/lib/domain/catalog/warnings/replication-slot'
import { connectorClass, splitList, type Config } from '@/lib/domain/connector/config'
import type { Hazard } from '@/lib/domain/connector/hazard'

const NULLS = 'value.converter.replace.null.with.default'

/** An explicit `true` asks for the defaults on purpose, so it is no hazard. */
function nullHazards(config: Config): Hazard[] {
  if (!/(^|\.)Json(Converter)?$/.test(config['value.converter']?.trim() ?? '') || config[NULLS]?.trim()) return []
  const message = "Unless told otherwise, the JSON converter turns a NULL into its column's default."
  return [{ key: NULLS, message, fix: { label: 'Keep NULLs', value: 'false' } }]
}

/** A config that names its own placeholder, or has whole rows logged, already handles large values. */
function largeValueHazards(config: Config): Hazard[] {
  const known =
    config['unavailable.value.placeholder'] || /:\s*FULL/i.test(config['replica.identity.autoset.values'] ?? '')
  if (!slotOf(config) || known || Object.values(config).some((value) => value.includes('ReselectColumns'))) return []
  const message =
    'An update that leaves a large value unchanged carries "__debezium_unavailable_value" in its place, unless the table has REPLICA IDENTITY FULL. A sink writes that over the real value.'
  const value = [...new Set([...splitList(config['post.processors']), 'reselect'])].join(',')
  return [{ key: 'post.processors', message, fix: { label: 'Read such values from the table', value, also: RESELECT } }]
}

export function debeziumHazards(config: Config): Hazard[] {
  return connectorClass(config).startsWith('io.debezium.') ? [...nullHazards(config), ...largeValueHazards(config)] : []
}
