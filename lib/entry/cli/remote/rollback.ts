import { dryRunOf } from '@/lib/contract/client'
import { historyRoutes } from '@/lib/contract/routes/history'
import type { SecretSource } from '@/lib/contract/schemas/history'
import { requestPath } from '@/lib/contract/schemas/request'
import { note, print, printJson } from '@/lib/entry/cli/terminal'
import { EXIT, type ExitCode } from './exit-codes'
import { describeFields, Failure, writing } from './failure'
import { fetchEvents } from './history'
import { changeLines } from './layout'
import { fetchConnector, keyOf, openCluster, type RemoteOptions, type ClusterClient } from './session'
import { validating, VALIDATING_TIMEOUT_MS } from './validating'
import { waitFor, type WaitOptions } from './wait'

interface RollbackOptions extends RemoteOptions, WaitOptions {
  secrets: SecretSource
  dryRun?: boolean
}

const SHORTEST = 4

/** History shows the start of a revision. What it does not hold is left for the server to refuse. */
async function wholeRevision(session: ClusterClient, name: string, start: string): Promise<string> {
  if (start.length < SHORTEST) throw new Failure('usage', `Give at least ${SHORTEST} characters of the revision.`)
  const { items } = await fetchEvents(session, name)
  const all = new Set(items.flatMap(({ revision, previousRevision }) => [revision, previousRevision]))
  const matches = [...all].filter((revision) => revision?.startsWith(start))
  if (matches.length > 1) throw new Failure('usage', `Several revisions start with ${start}: ${matches.join(', ')}.`)
  return matches[0] ?? start
}

export async function rollback(name: string, start: string, options: RollbackOptions): Promise<ExitCode> {
  const { secrets, comment, dryRun, json } = options
  const session = await openCluster(options)
  const { client, cluster } = session
  const { revision: current } = await fetchConnector(session, name)
  const params = keyOf(session, name)
  const body = { revision: await wholeRevision(session, name, start), secrets, comment }
  const slow = { timeoutMs: VALIDATING_TIMEOUT_MS }
  const previewWith = (secrets: SecretSource) =>
    validating(
      client.call(dryRunOf(historyRoutes.rollBack), { params, body: { ...body, secrets, dryRun: true } }, slow),
    )

  const { changes, errors, warnings, needsReview } = await previewWith(secrets)
  if (errors.length > 0) throw new Failure('invalid', `${name}: ${describeFields(errors)} Nothing was saved.`)
  note(warnings.map(({ key, message }) => `warning: ${name}: ${key}: ${message}`))
  if (secrets === 'current') {
    const whole = await previewWith('revision')
    const kept = whole.changes.filter(({ key }) => !changes.some((change) => change.key === key))
    note(
      kept.map(
        ({ key }) => `warning: ${name}: ${key}: Today's secret is kept. "--secrets revision" takes the earlier one.`,
      ),
    )
  }
  const report = (outcome: string, words: string, revision: string | null, request: string | null = null): void =>
    json
      ? printJson({ cluster, name, outcome, revision, request, changes })
      : print([...changeLines(changes), `${name}  ${words}`])

  if (dryRun) {
    if (changes.length === 0) report('unchanged', 'unchanged', current)
    else report(needsReview ? 'requested' : 'changed', needsReview ? 'to review' : 'to change', current)
    return EXIT.done
  }

  const answer = await writing(
    validating(client.call(historyRoutes.rollBack, { params, body, ifMatch: current }, slow)),
  )
  if ('id' in answer) {
    report('requested', `waiting for review at ${client.url}${requestPath(answer.id)}`, current, answer.id)
    return EXIT.review
  }
  const { revision } = answer
  const fresh = revision !== current
  report(fresh ? 'changed' : 'unchanged', fresh ? 'rolled back' : 'unchanged', revision)
  return (await waitFor(session, [{ name, revision, fresh }], options))?.length ? EXIT.notLive : EXIT.done
}
