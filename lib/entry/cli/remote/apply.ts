import { note, print, printJson, progress } from '@/lib/entry/cli/terminal'
import { readDeclarations } from './declarations'
import { EXIT, type ExitCode } from './exit-codes'
import { Failure } from './failure'
import { plan, type ApplyItem, type PlannedSave } from './plan'
import { exitCodeOf, outcomeLines, planLines, remarkLines, summary } from './report'
import { save, skipped } from './save'
import { openCluster, type RemoteOptions, type ClusterClient } from './session'
import { warnOfStaleRequests } from './stale-requests'
import { waitFor, type WaitOptions } from './wait'

interface ApplyOptions extends RemoteOptions, WaitOptions {
  team?: string
  dryRun?: boolean
}

const NOTHING_SAVED = 'Nothing was saved.'

/** Reads every file and has every connector checked. Undefined if a file is bad, which has then been said. */
async function prepare(paths: string[], options: ApplyOptions): Promise<[ClusterClient, PlannedSave[]] | undefined> {
  const { connectors, warnings, errors } = await readDeclarations(paths, (done, total) =>
    progress(`Read ${done} of ${total} files.`),
  )
  note(warnings.map(({ file, message }) => `warning: ${file}: ${message}`))
  note(errors.map(({ file, message }) => `error: ${file}: ${message}`))
  if (errors.length > 0) return undefined
  const session = await openCluster(options)
  const steps = await plan(session, connectors, options.team)
  note(await warnOfStaleRequests(session, steps))
  return [session, steps]
}

export async function diff(paths: string[], options: ApplyOptions): Promise<ExitCode> {
  const prepared = await prepare(paths, options)
  if (!prepared) return EXIT.failed
  const [{ client, cluster }, steps] = prepared
  const items = steps.map(({ item }) => item)
  note(remarkLines(items))
  if (options.json) printJson({ cluster, items })
  else print([...planLines(items, client.url), summary(items, true)])
  if (items.some(({ outcome }) => outcome === 'refused' || outcome === 'unknown')) return EXIT.failed
  return items.every(({ outcome }) => outcome === 'unchanged') ? EXIT.done : EXIT.differs
}

/** While the work lasts, Ctrl-C or a cancelled pipeline ends it in good order, so that it can still be reported. */
async function interruptibly<Result>(work: (signal: AbortSignal) => Promise<Result>): Promise<Result> {
  const controller = new AbortController()
  const abort = (): void => controller.abort()
  process.once('SIGINT', abort).once('SIGTERM', abort)
  return work(controller.signal).finally(() => process.off('SIGINT', abort).off('SIGTERM', abort))
}

const isStored = ({ outcome }: ApplyItem): boolean => ['created', 'changed', 'unchanged'].includes(outcome)

export async function apply(paths: string[], options: ApplyOptions): Promise<ExitCode> {
  if (options.dryRun) return (await diff(paths, options)) === EXIT.failed ? EXIT.failed : EXIT.done
  const prepared = await prepare(paths, options).catch((error: unknown) => {
    if (!(error instanceof Error && 'code' in error)) throw error
    throw new Failure('failed', `${error.message} ${NOTHING_SAVED}`)
  })
  if (!prepared) {
    note(NOTHING_SAVED)
    return EXIT.failed
  }

  const [session, steps] = prepared
  const refused = steps.some(({ item }) => item.outcome === 'refused' || item.outcome === 'unknown')
  return interruptibly(async (signal) => {
    const { items, failure } = refused
      ? { items: steps.map(({ item }) => skipped(item)), failure: undefined }
      : await save(session, steps, { comment: options.comment, signal })
    if (!options.json) print([...outcomeLines(items, session.client.url), '', summary(items)])
    note(remarkLines(items))
    if (failure) note(`patchbay: ${failure.message}`)
    if (refused) note(NOTHING_SAVED)

    const code = exitCodeOf(items)
    if (code === EXIT.unknown) note('What is marked unknown may or may not be saved. It is safe to apply again.')
    const goals = items.filter(isStored).map(({ name, revision, outcome }) => ({
      name,
      revision,
      fresh: outcome !== 'unchanged',
    }))
    const waits = code === EXIT.done || code === EXIT.review
    const notLive = waits ? await waitFor(session, goals, { ...options, signal }) : undefined
    if (options.json) printJson({ cluster: session.cluster, items, notLive })
    return exitCodeOf(items, !notLive?.length)
  })
}
