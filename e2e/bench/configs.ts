import { quietSinkConfig, timerConfig } from '@/e2e/support/configs'
import type { Config } from '@/lib/domain/connector/config'

const HOUR = '3600000'
export const TEAMS = ['payments', 'growth']
export const SUBJECTS = 'orders refunds invoices clicks accounts leads shipments ledger sessions quotes stock'.split(
  ' ',
)
export const REGIONS = ['eu-west', 'eu-north', 'us-east', 'us-west', 'ap-south', 'sa-east', 'af-south']
export const SECRET_KEY = 'camel.component.http.proxyAuthPassword'

/** For connectors that really start: a timer that fires once, and then not for an hour. */
export const idleConfig = (name: string): Config => ({
  name,
  ...timerConfig('payments.idle', { 'camel.source.endpoint.period': HOUR }),
})

/** For connectors that never start: about 1 KB, sources and sinks by turns, and a literal secret in one of four. */
export function typicalConnector(index: number) {
  const pick = (words: string[]) => words[index % words.length]!
  const team = TEAMS[Math.floor(index / 2) % TEAMS.length]!
  const name = `${pick(SUBJECTS)}-${pick(REGIONS)}-${index}`
  const topic = `${team}.${pick(SUBJECTS)}.v${index}`
  const config: Config = {
    name,
    ...(index % 2 ? quietSinkConfig({ topics: topic }) : timerConfig(topic)),
    'tasks.max': '1',
    'key.converter': 'org.apache.kafka.connect.storage.StringConverter',
    'value.converter': 'org.apache.kafka.connect.json.JsonConverter',
    'value.converter.schemas.enable': 'false',
    'errors.tolerance': 'none',
    'errors.retry.timeout': String(30_000 + index),
    transforms: 'wrap,origin,drop',
    'transforms.wrap.type': 'org.apache.kafka.connect.transforms.HoistField$Value',
    'transforms.wrap.field': pick(SUBJECTS),
    'transforms.origin.type': 'org.apache.kafka.connect.transforms.InsertField$Value',
    'transforms.origin.static.field': 'origin',
    'transforms.origin.static.value': `${pick(REGIONS)}/${team}/${name}`,
    'transforms.drop.type': 'org.apache.kafka.connect.transforms.ReplaceField$Value',
    'transforms.drop.exclude': `card_number,date_of_birth,internal_note_${index % 97}`,
    ...(index % 4 === 0 && { [SECRET_KEY]: `not-a-real-one-${index}` }),
  }
  return { name, team, config }
}

export type Sample = ReturnType<typeof typicalConnector>
