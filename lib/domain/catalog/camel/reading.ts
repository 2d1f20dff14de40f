import type { Config, RunState } from '@/lib/domain/connector/config'
import { asCamel, isOn, optionOf, type CamelConnector } from './connector'

/**
 * What Camel's sources do to what they read. Each runs a route of its own, which fills a queue in the task's memory.
 * Kafka Connect pauses a task by no longer emptying that queue, and the route never hears of it.
 */

export type ReadEffect = 'deletes' | 'moves' | 'marks' | 'acknowledges'

/** The Kamelets that change what they read unless told not to, each with the option that says so. */
const ON_BY_DEFAULT = new Map(
  Object.entries({
    'aws-s3-event-based': 'deleteAfterRead',
    'aws-s3': 'deleteAfterRead',
    'aws-sqs': 'deleteAfterRead',
    ceph: 'deleteAfterRead',
    'google-storage': 'deleteAfterRead',
    'ibm-cos': 'deleteAfterRead',
    minio: 'deleteAfterRead',
    'google-mail': 'markAsRead',
  }).map(([name, option]) => [name.replaceAll('-', ''), { option, key: `camel.kamelet.${name}-source.${option}` }]),
)

const ACKNOWLEDGES = /pubsub|jms|amqp|activemq|rabbitmq|servicebus|storagequeue|event(hubs|based)|kafka|pulsar|telegram/
/** These make their records up, so a pause can lose nothing. */
const GENERATES = /^(timer|cron|counter|scheduler|quartz)$/
/** The systems behind these sources keep no messages while the source is disconnected. */
const ONLY_LISTENS = /^(mqtt5?|paho|nats|redis|webhook|filewatch)/

/** The switch by which a source deletes or marks what it reads, if it is on. */
export function changingSwitch(camel: CamelConnector): { key: string; option: string; given: boolean } | undefined {
  const option = ['deleteAfterRead', 'delete', 'markAsRead'].find((name) => isOn(camel, name))
  if (option) return { key: optionOf(camel, option)![0], option, given: true }
  const usual = ON_BY_DEFAULT.get(camel.system)
  if (!usual || optionOf(camel, usual.option)) return undefined
  return { ...usual, ...(!camel.kamelet && { key: `camel.source.endpoint.${usual.option}` }), given: false }
}

/** What keeps a source from ever reading an item again, if anything does. */
export function effectOfReading(config: Config): ReadEffect | undefined {
  const camel = asCamel(config)
  if (camel?.direction !== 'source') return undefined
  const option = changingSwitch(camel)?.option
  if (option) return option === 'markAsRead' ? 'marks' : isOn(camel, 'moveAfterRead') ? 'moves' : 'deletes'
  if (optionOf(camel, 'consumedQuery') || optionOf(camel, 'onConsume') || /imap/.test(camel.system)) return 'marks'
  if (optionOf(camel, 'move') || (camel.system === 'file' && !isOn(camel, 'noop'))) return 'moves'
  return ACKNOWLEDGES.test(camel.system) ? 'acknowledges' : undefined
}

export function readsWhilePaused(config: Config): boolean {
  const camel = asCamel(config)
  return camel?.direction === 'source' && !GENERATES.test(camel.system)
}

/** A Salesforce source that asks for new events only, at each start. */
export const skipsToNewest = (camel: CamelConnector): boolean =>
  camel.system === 'salesforce' &&
  (optionOf(camel, 'replayId') ?? optionOf(camel, 'defaultReplayId') ?? ['', '-1'])[1] === '-1'

/** A stopped source leaves its items in their system. If that system does not keep them, a stop would lose them all. */
export function pausesByStopping(config: Config): boolean {
  const camel = asCamel(config)
  return !!camel && readsWhilePaused(config) && !ONLY_LISTENS.test(camel.system) && !skipsToNewest(camel)
}

/** Whether a stop in Kafka Connect is how this connector's pause was carried out. */
export const stopMeansPause = (state: RunState, config: Config): boolean =>
  state === 'paused' && readsWhilePaused(config)
