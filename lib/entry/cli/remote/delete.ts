import { connectorRoutes } from '@/lib/contract/routes/connectors'
import { reviewRoutes } from '@/lib/contract/routes/review'
import { requestPath } from '@/lib/contract/schemas/request'
import { print, printJson } from '@/lib/entry/cli/terminal'
import { requireConsent } from './ask'
import { EXIT, type ExitCode } from './exit-codes'
import { Failure, writing } from './failure'
import { fetchConnector, keyOf, openCluster, type RemoteOptions } from './session'
import { waitFor, type WaitOptions } from './wait'

export async function deleteConnector(
  name: string,
  options: RemoteOptions & WaitOptions & { yes?: boolean },
): Promise<ExitCode> {
  const { comment, json, yes } = options
  const session = await openCluster(options)
  const { client, cluster } = session
  const { refusals, revision, sync } = await fetchConnector(session, name)
  if (sync === 'unmanaged')
    throw new Failure('conflict', `Patchbay does not manage "${name}", and so never deletes it.`)
  if (refusals.delete && refusals.edit) throw new Failure('forbidden', `Cannot delete "${name}". ${refusals.delete}`)
  // The question may stand for long, and the answer is about the connector as it was then.
  const seen = { params: keyOf(session, name), ifMatch: revision }

  if (refusals.delete) {
    await requireConsent(`Only an admin deletes connectors. Ask one to delete "${name}" on ${cluster}?`, yes)
    const { id } = await writing(client.call(reviewRoutes.requestDeletion, { ...seen, body: { comment } }))
    if (json) printJson({ cluster, name, outcome: 'requested', request: id })
    else print(`${name} is not deleted yet. The request waits for an admin: ${client.url}${requestPath(id)}`)
    return EXIT.review
  }

  await requireConsent(`Delete "${name}" from ${cluster} and its Kafka Connect?`, yes, name)
  await writing(client.call(connectorRoutes.deleteConnector, { ...seen, query: { comment } }))
  if (json) printJson({ cluster, name, outcome: 'deleted', request: null })
  else print(`${name}  deleted`)
  return (await waitFor(session, [{ name, state: 'deleted' }], options))?.length ? EXIT.notLive : EXIT.done
}
