import { setTimeout as sleep } from 'node:timers/promises'
import { backOff } from '@/prisma-free-state/backoff'
import { checkTransactionalId } from '@/prisma-free-state/kafkajs/coordinator'
import { isDenial, isKafkaError, reasonOf } from '@/prisma-free-state/kafkajs/errors'
import { ProducerSession } from '@/prisma-free-state/kafkajs/producer-session'
import { Session } from '@/prisma-free-state/kafkajs/session'
import { TopicClient } from '@/prisma-free-state/kafkajs/topic-client'
import type { StoreOptions } from '@/prisma-free-state/options'
import type { OpenTransaction, Probes, TransactionProbe, TransactionProbeResult } from './types'
import { withAdmin, withSession } from './with-session'

const PROBE_MS = 8000
const WATCH_EVERY_MS = 100
const FENCED = ['INVALID_PRODUCER_EPOCH', 'CONCURRENT_TRANSACTIONS', 'INVALID_TXN_STATE']

export function probes(options: StoreOptions, signal: AbortSignal): Probes {
  return {
    describeCluster: () =>
      withAdmin(options, signal, 'Kafka did not name its brokers', (admin) => admin.describeCluster()),
    stuckTransactions: (topic, watchMs) => stuckTransactions(options, topic, watchMs, signal),
    probeTransaction: (probe) => probeTransaction(options, probe, signal),
  }
}

/** The end is taken once. On a busy topic some transaction is always open, but none that began before that end. */
function stuckTransactions(
  options: StoreOptions,
  topic: string,
  watchMs: number,
  signal: AbortSignal,
): Promise<OpenTransaction[]> {
  return withSession(options, signal, `Kafka did not give the offsets of ${topic}`, async (session) => {
    const client = await TopicClient.open(session, topic)
    const ends = await client.ends()
    const until = performance.now() + watchMs
    for (;;) {
      const last = performance.now() >= until
      const open = [...(await client.lastStable())]
        .map(([partition, offset]) => ({ partition, offset, end: ends.get(partition) ?? 0 }))
        .filter(({ offset, end }) => offset < end)
      if (open.length === 0 || last) return open
      await sleep(WATCH_EVERY_MS, undefined, { signal })
    }
  })
}

async function writeAndAbort(
  options: StoreOptions,
  { transactionalId, message }: TransactionProbe,
  signal: AbortSignal,
): Promise<void> {
  signal.throwIfAborted()
  const producer = new ProducerSession(new Session(options), { transactionalId })
  const close = (): void => producer.close()
  signal.addEventListener('abort', close)
  try {
    await producer.start()
    if (message) await producer.send([message])
    await producer.end('abort')
  } catch (error) {
    await producer.end('abort').catch(() => {})
    throw error
  } finally {
    signal.removeEventListener('abort', close)
    close()
  }
}

/** It tries until its deadline: a cluster's first transaction waits for the broker to make its transaction log. */
async function probeTransaction(
  options: StoreOptions,
  probe: TransactionProbe,
  closing: AbortSignal,
): Promise<TransactionProbeResult> {
  // On Node 20, `AbortSignal.any` lets the signal of `AbortSignal.timeout` be collected before it fires.
  const late = new AbortController()
  setTimeout(() => late.abort(), PROBE_MS).unref()
  const signal = AbortSignal.any([closing, late.signal])
  let outcome: TransactionProbeResult = { kind: 'failed', reason: `no answer within ${PROBE_MS} ms` }
  for (let tries = 1; !signal.aborted; tries++) {
    let transactionalId = probe.onBehalfOf
    try {
      await withSession(options, signal, `Kafka named no coordinator for ${transactionalId}`, (session) =>
        checkTransactionalId(session, transactionalId),
      )
      transactionalId = probe.transactionalId
      await writeAndAbort(options, probe, signal)
      return { kind: 'done' }
    } catch (error) {
      const reason = reasonOf(error)
      if (isKafkaError(error, 'TRANSACTIONAL_ID_AUTHORIZATION_FAILED')) return { kind: 'denied', transactionalId }
      if (isDenial(error)) return { kind: 'failed', reason }
      if (signal.aborted) break
      outcome = isKafkaError(error, ...FENCED) ? { kind: 'fenced' } : { kind: 'failed', reason }
      await backOff(tries, signal)
    }
  }
  return outcome
}
