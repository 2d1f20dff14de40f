import { z } from 'zod'
import { revivalSchema, type SecretSource } from '@/lib/contract/schemas/history'
import { requestPath, requestSummarySchema } from '@/lib/contract/schemas/request'
import { connectorSchema } from '@/lib/domain/connector/view'
import { note, print, printJson } from '@/lib/entry/cli/terminal'
import type { CallOptions } from './client'
import { EXIT, type ExitCode } from './exit-codes'
import { describeFields, Failure, writing } from './failure'
import { fetchEvents } from './history'
import { changeLines } from './layout'
import { fetchConnector, openSession, pathOf, type Options, type Session } from './session'
import { validating, VALIDATING_TIMEOUT_MS } from './validating'
import { waitFor, type WaitOptions } from './wait'

interface RollbackOptions extends Options, WaitOptions {
  secrets: SecretSource
  dryRun?: boolean
}

const SHORTEST = 4

/** History shows the start of a revision. What it does not hold is left for the server to refuse. */
async function wholeRevision(session: Session, name: string, start: string): Promise<string> {
  if (start.length < SHORTEST) throw new Failure('usage', `Give at least ${SHORTEST} characters of the revision.`)
  const { items } = await fetchEvents(session, name)
  const all = new Set(items.flatMap(({ revision, previousRevision }) => [revision, previousRevision]))
  const matches = [...all].filter((revision) => revision?.startsWith(start))
  if (matches.length > 1) throw new Failure('usage', `Several revisions start with ${start}: ${matches.join(', ')}.`)
  return matches[0] ?? start
}

export async function rollback(name: string, start: string, options: RollbackOptions): Promise<ExitCode> {
  const { secrets, comment, dryRun, json } = options
  const session = await openSession(options)
  const { client, cluster } = session
  const { revision: current } = await fetchConnector(session, name)
  const path = `${pathOf(session, name)}/rollback`
  const body = { revision: await wholeRevision(session, name, start), secrets, comment }
  const post = <Result>(schema: z.ZodType<Result>, call: CallOptions): Promise<Result> =>
    validating(client.call('POST', path, schema, { ...call, timeoutMs: VALIDATING_TIMEOUT_MS }))

  const preview = await post(revivalSchema, { body: { ...body, dryRun: true } })
  const { changes, errors, warnings, needsReview } = preview
  if (errors.length > 0) throw new Failure('invalid', `${name}: ${describeFields(errors)} Nothing was saved.`)
  note(warnings.map(({ key, message }) => `warning: ${name}: ${key}: ${message}`))
  if (secrets === 'current') {
    const whole = await post(revivalSchema, {
      body: { ...body, secrets: 'revision', dryRun: true },
    })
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

  const headers = current ? { 'If-Match': `"${current}"` } : undefined
  const answer = await writing(post(z.union([requestSummarySchema, connectorSchema]), { body, headers }))
  if ('id' in answer) {
    report('requested', `waiting for review at ${client.url}${requestPath(answer.id)}`, current, answer.id)
    return EXIT.review
  }
  const { revision } = answer
  const fresh = revision !== current
  report(fresh ? 'changed' : 'unchanged', fresh ? 'rolled back' : 'unchanged', revision)
  return (await waitFor(session, [{ name, revision, fresh }], options))?.length ? EXIT.notLive : EXIT.done
}
