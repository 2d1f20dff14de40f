import { topicNames, writerId } from '@/lib/adapters/records/topics'
import type { Settings } from '@/lib/adapters/settings/schema'
import type { Probes, TransactionProbeResult } from '@/prisma-free-state'
import { findingsFor, sentence, type CommandArgs, type Finding } from './finding'

const { ok, warning, danger } = findingsFor('transaction', 'Kafka')

export function checkTransaction(
  outcome: TransactionProbeResult,
  prefix: string,
  wrote: boolean,
  { broker }: CommandArgs,
): Finding {
  if (outcome.kind === 'done') {
    return ok(
      wrote
        ? 'A transaction began, wrote a record and aborted.'
        : 'A transactional producer started. There is no history topic for it to write to.',
    )
  }
  if (outcome.kind === 'fenced') {
    return warning('No transaction was completed: another doctor kept taking the transactional id.', {
      risk: 'Whether saves work is not known.',
      cure: 'Check again when the other has finished.',
    })
  }
  if (outcome.kind === 'failed') {
    return danger(`A transaction failed: ${sentence(outcome.reason)}`, {
      risk: 'Every save is a transaction, and answers 503.',
      cure:
        "Mend that cause. With fewer than three brokers, lower the brokers' transaction.state.log.replication.factor and " +
        'transaction.state.log.min.isr. On a service without transactions, set kafka.transactions: false.',
    })
  }
  const id = outcome.transactionalId
  const allow = {
    cure: "Allow it to Patchbay's Kafka user.",
    command:
      `kafka-acls.sh --bootstrap-server ${broker} --add --allow-principal User:patchbay ` +
      `--transactional-id ${id} --operation Write --operation Describe`,
  }
  return id === writerId(prefix)
    ? danger(`Kafka's ACLs deny the transactional id ${id}.`, { risk: 'Every save answers 503.', ...allow })
    : warning(`No transaction was tried: Kafka's ACLs deny the transactional id ${id}.`, {
        risk: `Saves use ${writerId(prefix)}, whose coordinator answers, but a fault in transactions would go unnoticed here.`,
        ...allow,
      })
}

/**
 * The id is the doctor's own, since taking the writer's would abort a save. The record goes to history, which no save
 * and no start waits for, so a doctor that is killed halfway holds neither up.
 */
export async function inspectTransaction(
  store: Probes,
  settings: Settings,
  hasHistory: boolean,
  args: CommandArgs,
): Promise<Finding> {
  const { transactions, topicPrefix } = settings.kafka
  if (!transactions) {
    return warning('The transaction was skipped, since kafka.transactions is false.', {
      risk: 'Nothing fences writers: with a second web process, even during a rolling update, two racing saves can both win.',
      cure: 'Run exactly one web process, or set kafka.transactions: true if your Kafka has them.',
    })
  }
  const outcome = await store.probeTransaction({
    transactionalId: `${topicPrefix}.doctor`,
    onBehalfOf: writerId(topicPrefix),
    message: hasHistory ? { topic: topicNames(settings).history, key: 'doctor', value: '{}' } : undefined,
  })
  return checkTransaction(outcome, topicPrefix, hasHistory, args)
}
