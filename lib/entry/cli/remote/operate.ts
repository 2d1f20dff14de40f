import { counted } from '@/lib/base/text'
import { adoptionRoutes } from '@/lib/contract/routes/adoption'
import { operatingRoutes } from '@/lib/contract/routes/operating'
import type { BulkAction } from '@/lib/contract/schemas/actions'
import type { BulkResult } from '@/lib/contract/schemas/adoption'
import { note, print, printJson } from '@/lib/entry/cli/terminal'
import { requireConsent } from './ask'
import { EXIT, type ExitCode } from './exit-codes'
import { writing } from './failure'
import { table } from './layout'
import { openCluster, type RemoteOptions, type ClusterClient } from './session'
import { waitFor, type WaitOptions } from './wait'

const STATES = { pause: 'paused', resume: 'running', stop: 'stopped' } as const
const PAST = { pause: 'paused', resume: 'resumed', stop: 'stopped' }
const TIMEOUT_MS = 240_000

async function act(
  { client, cluster }: ClusterClient,
  action: BulkAction,
  names: string[],
  comment?: string,
): Promise<BulkResult[]> {
  const body = { connectors: names.map((name) => ({ cluster, name })), action, comment }
  return (await writing(client.call(operatingRoutes.actOnConnectors, { body }, { timeoutMs: TIMEOUT_MS }))).items
}

/** Names each connector that failed, on standard error, and gives the exit code of the worst. */
export function judgeResults(items: BulkResult[]): ExitCode {
  const failed = items.filter(({ outcome }) => outcome === 'refused' || outcome === 'unknown')
  note(failed.map(({ name, message }) => `error: ${name}: ${message}`))
  if (failed.some(({ outcome }) => outcome === 'unknown')) return EXIT.unknown
  return failed.length > 0 ? EXIT.failed : EXIT.done
}

function report(items: BulkResult[], done: string, json: boolean | undefined): ExitCode {
  if (json) printJson({ items })
  else
    print(
      table(
        items.map(({ name, outcome, message }) => [
          name,
          outcome === 'done' ? (message ?? done) : outcome === 'unchanged' ? (message ?? outcome) : outcome,
        ]),
      ),
    )
  return judgeResults(items)
}

export async function setState(
  action: keyof typeof STATES,
  names: string[],
  options: RemoteOptions & WaitOptions,
): Promise<ExitCode> {
  const session = await openCluster(options)
  const items = await act(session, action, names, options.comment)
  const code = report(items, PAST[action], options.json)
  if (code !== EXIT.done) return code
  const goals = items.map(({ name }) => ({ name, state: STATES[action] }))
  return (await waitFor(session, goals, options))?.length ? EXIT.notLive : EXIT.done
}

export async function restart(names: string[], options: RemoteOptions & { failed?: boolean }): Promise<ExitCode> {
  const action: BulkAction = options.failed ? 'restart-failed' : 'restart'
  const session = await openCluster(options)
  const items = await act(session, action, names, options.comment)
  return report(items, 'restarted', options.json)
}

export async function release(names: string[], options: RemoteOptions & { yes?: boolean }): Promise<ExitCode> {
  const session = await openCluster(options)
  const what = names.length === 1 ? `"${names[0]}"` : counted(names.length, 'connector')
  await requireConsent(`Release ${what} on ${session.cluster}, to run on unmanaged?`, options.yes)
  const body = { connectors: names.map((name) => ({ cluster: session.cluster, name })), comment: options.comment }
  const { items } = await writing(
    session.client.call(adoptionRoutes.releaseConnectors, { body }, { timeoutMs: TIMEOUT_MS }),
  )
  return report(items, 'released', options.json)
}
