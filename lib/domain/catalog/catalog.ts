import { connectorClass, type Config } from '@/lib/domain/connector/config'
import { namesClass, type Plugin } from '@/lib/domain/plugins/plugin'
import { resolveVersion } from '@/lib/domain/plugins/plugin-version'
import type { Binding, BoundCard, Card } from './card'
import { s3Sink, s3Source } from './cards/aws-s3'
import { sqsSink, sqsSource } from './cards/aws-sqs'
import { debeziumPostgres } from './cards/debezium'
import { debeziumMySql } from './cards/debezium-mysql'
import { bigQuerySink, functionsSink, storageSink, storageSource } from './cards/google-cloud'
import { sheetsSink, sheetsSource } from './cards/google-sheets'
import { calendarSource, gmailSource } from './cards/google-workspace'
import { httpSink, httpSource } from './cards/http'
import { jdbcSink } from './cards/jdbc-sink'
import { logSink } from './cards/log'
import { mirrorMaker } from './cards/mirror-maker'
import { mongoSink, mongoSource } from './cards/mongodb'
import { postgresSink, postgresSource } from './cards/postgresql'
import { pubSubSink, pubSubSource } from './cards/pubsub'
import { salesforceSource } from './cards/salesforce'
import { salesforceSinks } from './cards/salesforce-sinks'
import { sftpSink, sftpSource } from './cards/sftp'
import { timerSource } from './cards/timer'

export const CARDS: readonly Card[] = [
  salesforceSource,
  ...salesforceSinks,
  pubSubSource,
  pubSubSink,
  storageSource,
  storageSink,
  sheetsSource,
  sheetsSink,
  bigQuerySink,
  functionsSink,
  gmailSource,
  calendarSource,
  mirrorMaker,
  timerSource,
  httpSource,
  httpSink,
  logSink,
  s3Source,
  s3Sink,
  sqsSource,
  sqsSink,
  postgresSource,
  postgresSink,
  sftpSource,
  sftpSink,
  debeziumPostgres,
  debeziumMySql,
  jdbcSink,
  mongoSource,
  mongoSink,
]

export const findCard = (id: string, cards = CARDS): Card | undefined => cards.find((card) => card.id === id)

function identifies({ identity = {} }: Binding, config: Config): boolean {
  return Object.entries(identity).every(([key, values]) => {
    const value = config[key]?.trim() ?? ''
    return values ? values.includes(value) : value === ''
  })
}

/** The card and binding that a config belongs to. Fixed values play no part. */
export function recognise(config: Config, cards = CARDS): BoundCard | undefined {
  const name = connectorClass(config)
  for (const card of cards) {
    const binding = card.bindings.find((each) => namesClass(name, each.class) && identifies(each, config))
    if (binding) return { card, binding }
  }
}

/** A plugin that names no version counts as new. */
export function fitsVersion({ major: { from = 0, below } = {} }: Binding, version: string | null): boolean {
  const major = parseInt(version ?? '')
  return Number.isNaN(major) ? below === undefined : major >= from && (below === undefined || major < below)
}

/** Connect runs the newest version of a class, unless a config pins another. */
function isInstalled(binding: Binding, plugins: readonly Plugin[]): boolean {
  const versions = plugins.filter((plugin) => plugin.class === binding.class).map(({ version }) => version ?? '')
  const unnumbered = versions.find((version) => Number.isNaN(parseInt(version)))
  return versions.length > 0 && fitsVersion(binding, unnumbered ?? resolveVersion(versions)!)
}

/**
 * The card's bindings whose plugin a cluster lists, with the first that fits for each class. `defines` says whether a
 * plugin lists a key.
 */
export function bindingsFor(
  card: Card,
  plugins: readonly Plugin[],
  defines: (className: string, key: string) => boolean = () => false,
): Binding[] {
  return card.bindings
    .filter(
      (binding) => isInstalled(binding, plugins) && (!binding.needsKey || defines(binding.class, binding.needsKey)),
    )
    .filter((binding, index, all) => all.findIndex((each) => each.class === binding.class) === index)
}

export const bindingFor = (...args: Parameters<typeof bindingsFor>): Binding | undefined => bindingsFor(...args)[0]
