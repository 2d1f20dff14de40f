import { setTimeout as sleep } from 'node:timers/promises'
import type { ClusterFacts, OpenTransaction, Probes, TransactionProbe, TransactionProbeResult } from './types'
import { backOff } from '@/prisma-free-state/backoff'
import { isDenial, isKafkaError, reasonOf } from '@/prisma-free-state/errors'
import { createCluster } from '@/prisma-free-state/kafkajs/cluster'
import { TopicLink } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import { withAdmin, withSession } from './ensure-topics'
import { Pen } from '@/prisma-free-state/kafkajs/producer-session'

/** Looks at a cluster for a diagnosis. Nothing here commits a record. */

const PROBE_MS = 8000
const WATCH_EVERY_MS = 100
const TRANSACTION_COORDINATOR = 1
const FENCED = ['INVALID_PRODUCER_EPOCH', 'CONCURRENT_TRANSACTIONS', 'INVALID_TXN_STATE']

export function probes(options: StoreOptions, signal: AbortSignal): Probes {
  return {
    describeCluster: () => describeCluster(options, signal),
    stuckTransactions: (topic, watchMs) => stuckTransactions(options, topic, watchMs, signal),
    probeTransaction: (rehearsal) => probeTransaction(options, rehearsal, signal),
  }
}

function describeCluster(options: StoreOptions, signal: AbortSignal): Promise<ClusterFacts> {
  return withAdmin(options, signal, 'Kafka did not name its brokers', async (admin) => {
    const { clusterId, brokers } = await admin.describeCluster()
    return { id: clusterId, brokers: brokers.length }
  })
}

/** The end is taken once. On a busy topic some transaction is always open, but none that began before that end. */
function stuckTransactions(
  options: StoreOptions,
  topic: string,
  watchMs: number,
  signal: AbortSignal,
): Promise<OpenTransaction[]> {
  return withSession(options, signal, `Kafka did not give the offsets of ${topic}`, async (session) => {
    const link = await TopicLink.open(session, topic)
    const ends = await link.ends()
    const until = performance.now() + watchMs
    for (;;) {
      const last = performance.now() >= until
      const open = [...(await link.lastStable())]
        .map(([partition, offset]) => ({ partition, offset, end: ends.get(partition) ?? 0 }))
        .filter(({ offset, end }) => offset < end)
      if (open.length === 0 || last) return open
      await sleep(WATCH_EVERY_MS, undefined, { signal })
    }
  })
}

/** Finding an id's coordinator needs an ACL on that id, and fences nobody. */
function lookUp(options: StoreOptions, transactionalId: string, signal: AbortSignal): Promise<unknown> {
  return withSession(options, signal, `Kafka named no coordinator for ${transactionalId}`, async ({ kafka }) => {
    const cluster = createCluster(kafka)
    await cluster.connect()
    await cluster.refreshMetadata()
    const query = { groupId: transactionalId, coordinatorType: TRANSACTION_COORDINATOR }
    return cluster.findGroupCoordinator(query)
  })
}

async function writeAndAbort(
  options: StoreOptions,
  { transactionalId, message }: TransactionProbe,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted()
  const pen = new Pen(options, transactionalId)
  const close = (): void => pen.close()
  signal.addEventListener('abort', close)
  try {
    await pen.begin()
    if (message) {
      await pen.send([message]).catch(async (error: unknown) => {
        await pen.end('abort').catch(() => {})
        throw error
      })
    }
    await pen.end('abort')
  } finally {
    signal.removeEventListener('abort', close)
    close()
  }
}

/** It tries until its deadline: a cluster's first transaction waits for the broker to make its transaction log. */
async function probeTransaction(
  options: StoreOptions,
  rehearsal: TransactionProbe,
  closing: AbortSignal,
): Promise<TransactionProbeResult> {
  // On Node 20, `AbortSignal.any` lets the signal of `AbortSignal.timeout` be collected before it fires.
  const late = new AbortController()
  setTimeout(() => late.abort(), PROBE_MS).unref()
  const signal = AbortSignal.any([closing, late.signal])
  let outcome: TransactionProbeResult = { kind: 'failed', reason: `no answer within ${PROBE_MS} ms` }
  for (let tries = 1; !signal.aborted; tries++) {
    let transactionalId = rehearsal.onBehalfOf
    try {
      await lookUp(options, transactionalId, signal)
      transactionalId = rehearsal.transactionalId
      await writeAndAbort(options, rehearsal, signal)
      return { kind: 'done' }
    } catch (error) {
      const reason = reasonOf(error)
      if (isKafkaError(error, 'TRANSACTIONAL_ID_AUTHORIZATION_FAILED')) return { kind: 'denied', transactionalId }
      if (isDenial(error)) return { kind: 'failed', reason }
      if (signal.aborted) break
      outcome = FENCED.some((type) => isKafkaError(error, type)) ? { kind: 'fenced' } : { kind: 'failed', reason }
      await backOff(tries, signal)
    }
  }
  return outcome
}
