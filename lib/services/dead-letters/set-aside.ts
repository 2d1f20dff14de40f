import { deadLetterProblem } from '@/lib/adapters/dead-letters/sinks'
import type { SetAside } from '@/lib/adapters/records/run'
import { Problem, refuseIf } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { deadLetterTopicOf } from '@/lib/domain/catalog/dead-letter-topic'
import { hasErrorHeaders } from '@/lib/domain/catalog/error-handling'
import { isFailing } from '@/lib/domain/connector/health'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { Connector } from '@/lib/domain/connector/view'
import { ownBrokersRefusal } from '@/lib/domain/runs/run-config'
import type { App } from '@/lib/services/app'
import { readAclAdvice, topicRefusal } from '@/lib/services/records/access'
import { orderRun, requireRunnable, type Ordered } from '@/lib/services/runs/order'
import { change, type Current } from '@/lib/services/write/commit'
import { isSubscribed, topicsOf } from './content-access'
import { byId } from './positions'
import { requireSink, requireTally } from './sink'
import { rejectionOf, stoppedTasks, stoppingLetters } from './stopping'

const refusal = (reason: string): Problem => new Problem('conflict', reason)

/** Patchbay copies such a row itself, so policy has to allow both ends. */
function planRejectedRow(app: App, caller: Caller, sink: Connector, cause: string): SetAside {
  refuseIf('conflict', deadLetterProblem(sink.config))
  const [deadLetterTopic, topics] = [deadLetterTopicOf(sink.config), topicsOf(app, sink)]
  if (topics.length === 0) throw refusal("The sink's topics are not known yet. Try again shortly.")
  for (const topic of [deadLetterTopic, ...topics]) refuseIf('forbidden', topicRefusal(app, caller, sink, topic))
  return { kind: 'set-aside', deadLetterTopic, records: [], rejection: { topics, cause } }
}

/** The records that have stopped a sink, or a refusal. `ids` are the dead letters that the caller expects. */
export async function planSetAside(app: App, caller: Caller, current: Current, ids?: string[]): Promise<SetAside> {
  const { sync, health } = requireRunnable(app, caller, current)
  const sink = requireSink(app, current.connectorKey)
  if (!isFailing(health)) throw refusal('No record has stopped the sink: none of its tasks has failed.')
  if (sync !== 'synced') throw refusal(`The sink is ${sync}. Kafka Connect has to run its saved config first.`)
  const [isNamed, rejection] = [stoppedTasks(app, sink).length > 0, rejectionOf(app, sink)]
  if (!isNamed && !rejection)
    throw refusal(
      'Kafka Connect names no record for this failure. Cure its cause, or stop the sink and move its offset.',
    )
  if (!hasErrorHeaders(sink.config) || ownBrokersRefusal(sink.config))
    throw refusal(
      "Give the sink a dead-letter topic with the cause in headers, on Kafka Connect's own brokers. The record is kept there.",
    )

  if (!isNamed && rejection && !ids) return planRejectedRow(app, caller, sink, rejection)

  const tally = await requireTally(app, sink, { toAct: true })
  if (!tally.index.readable) throw refusal(readAclAdvice(tally.index.topic))
  const letters = [...new Set(stoppingLetters(app, sink, tally))].filter(({ latest }) =>
    isSubscribed(sink, latest.origin),
  )
  if (letters.length === 0)
    throw refusal(
      'The dead-letter topic does not have the record that stopped the sink. Restart the sink, so that it is written again.',
    )
  const outage = letters.find(({ latest }) => latest.outage)?.latest
  if (outage)
    throw refusal(
      `The record is not at fault: the other system is down, or refuses the connector (${outage.kind}). Restart the sink once it is back.`,
    )
  const expected = ids?.map((id) => byId(tally.letters).get(id))
  const chosen = expected ? letters.filter((letter) => expected.includes(letter)) : letters
  if (chosen.length === 0) throw refusal('Another record has stopped the sink since. Look at that one first.')
  return { kind: 'set-aside', deadLetterTopic: tally.index.topic, records: chosen.map(({ latest }) => latest.origin!) }
}

export function setAside(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  { ids, comment }: { ids?: string[]; comment?: string },
): Promise<Ordered> {
  return change(app, connectorKey, async (current) =>
    orderRun(app, caller, current, await planSetAside(app, caller, current, ids), comment),
  )
}
