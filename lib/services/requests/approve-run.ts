import type { RunRequest } from '@/lib/adapters/records/request'
import type { RunOrder } from '@/lib/adapters/records/run'
import { Problem } from '@/lib/base/problem'
import type { Caller } from '@/lib/domain/access/caller'
import { describePosition } from '@/lib/domain/dead-letters/failure'
import type { App } from '@/lib/services/app'
import { checkBackfill } from '@/lib/services/connectors/check-backfill'
import { planResend } from '@/lib/services/dead-letters/resend'
import { planSetAside } from '@/lib/services/dead-letters/set-aside'
import { requireRunnable } from '@/lib/services/runs/order'
import { prepareSave } from '@/lib/services/save/prepare'
import { opened } from '@/lib/services/secrets/opened'
import type { Current } from '@/lib/services/write/commit'

/** What is left to do of a request for a run. It is planned afresh, and never covers more than the reviewer was shown. */
export async function approvedOrder(
  app: App,
  people: Record<'author' | 'runner', Caller>,
  current: Current,
  { run }: RunRequest,
): Promise<RunOrder> {
  const { author } = people
  if (run.kind === 'backfill') {
    const { team } = requireRunnable(app, author, current)
    const config = opened(app, current.connectorKey, current.record!.config)
    await checkBackfill(app, people, current, await prepareSave(app, author, current, team, { config }), run.tables)
    return run
  }
  if (run.kind === 'resend') {
    const within = new Map(run.letters.map(({ partition, ranges }) => [partition, ranges]))
    const { order } = await planResend(app, author, current, { within })
    if (order.topicId !== run.topicId)
      throw new Problem('conflict', 'The dead-letter topic has been created anew since this request was made.')
    return order
  }
  const asked = new Set(run.records.map(describePosition))
  const order = await planSetAside(app, author, current)
  const records = order.records.filter((record) => asked.has(describePosition(record)))
  const isStillRejectedRow = run.rejection && run.rejection.cause === order.rejection?.cause
  if (records.length === 0 && !isStillRejectedRow)
    throw new Problem('conflict', 'Another record has stopped the sink since. Its author has to ask again.')
  return { ...order, records }
}
