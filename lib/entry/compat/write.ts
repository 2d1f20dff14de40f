import { z } from 'zod'
import { refusalsFor } from '@/lib/domain/access/access'
import { isAdmin } from '@/lib/domain/access/caller'
import { RUN_STATES, type RunState } from '@/lib/domain/connector/config'
import { members } from '@/lib/domain/connector/json-config'
import { deleteConnector } from '@/lib/services/connectors/delete'
import { commitSave } from '@/lib/services/connectors/save'
import { amendmentStart } from '@/lib/services/requests/amend'
import { requestDeletion } from '@/lib/services/requests/request-deletion'
import { ownRequest } from '@/lib/services/requests/stored'
import { decideSave, type Save } from '@/lib/services/save/decide'
import { change, type Current } from '@/lib/services/write/commit'
import { configOf, patchOf, readObject } from './body'
import { awaitsReview, CompatError } from './errors'
import { existing, infoOf } from './read'
import { about, empty, type CompatRequest } from './request'
import { untilApplied, untilDeleted } from './wait'

/** A client sends its team with every call, so it must never move a connector that has an owner. */
export const teamFor = ({ team }: CompatRequest, { declared }: Current): string | undefined =>
  declared.kind === 'absent' ? team : undefined

type Wanted = Pick<Save, 'config' | 'amends'>

/** `wantedOf` runs again if another write comes first, so a patch loses none. */
async function save(call: CompatRequest, wantedOf: (current: Current) => Wanted, state?: RunState): Promise<Response> {
  const { app, caller, connectorKey } = call
  const saved = await change(app, connectorKey, async (current) => {
    const { config, amends } = wantedOf(current)
    if ((config.name ?? connectorKey.name) !== connectorKey.name) {
      const message = `Connector name configuration (${config.name}) doesn't match connector name in the URL (${connectorKey.name})`
      throw new CompatError(400, message)
    }
    const decided = await decideSave(app, caller, current, { config, amends, state, team: teamFor(call, current) })
    return commitSave(app, caller, decided)
  })
  if (saved.outcome === 'requested') throw awaitsReview(app, saved.request)

  const created = saved.outcome === 'created'
  const status = await untilApplied(call, 'config', created ? saved.connector.state : undefined)
  const info = infoOf(call, saved.connector, status)
  if (!created) return Response.json(info)
  const location = new URL(
    `/connect/${connectorKey.cluster}/connectors/${encodeURIComponent(connectorKey.name)}`,
    app.settings.url,
  )
  return Response.json(info, { status: 201, headers: { Location: location.href } })
}

const creationSchema = z.object({
  name: z.string('Give the connector\'s "name".').trim(),
  initial_state: z
    .string('Give "initial_state" as a string.')
    .toLowerCase()
    .pipe(z.enum(RUN_STATES, '"initial_state" is RUNNING, PAUSED or STOPPED.'))
    .nullish(),
})

export async function create(call: CompatRequest): Promise<Response> {
  const { node, text } = await readObject(call)
  const { data, error } = creationSchema.safeParse(JSON.parse(text))
  if (!data) throw new CompatError(400, error.issues[0]!.message)
  const configNode = members(node).get('config')
  if (configNode?.type !== 'object') throw new CompatError(400, 'Give "config" as an object of keys and values.')
  const config = configOf({ node: configNode, text })

  function ifNew({ connector, cluster }: Current): Wanted {
    if (!connector) return { config }
    const exists = `Connector ${connector.name} already exists`
    // Many scripts take a 409 to mean that their own connector is in place.
    const refusal = refusalsFor(call.caller, cluster.rights, connector.team).edit
    throw refusal
      ? new CompatError(403, `${exists}, and is not yours to change. ${refusal}`)
      : new CompatError(409, exists)
  }
  return save(about(call, data.name), ifNew, data.initial_state ?? undefined)
}

export async function putConfig(call: CompatRequest): Promise<Response> {
  const config = configOf(await readObject(call))
  return save(call, () => ({ config }))
}

export async function patchConfig(call: CompatRequest): Promise<Response> {
  const patch = patchOf(await readObject(call))
  return save(call, () => {
    const { config } = existing(call)
    // A caller has one request for a connector, so a patch under review adds to those that are waiting.
    const waiting = ownRequest(call.app, call.caller, call.connectorKey, 'save')
    const edits = waiting?.status === 'open' ? amendmentStart(call.app, waiting.id)?.edits : undefined
    return edits ? { config: patch(edits), amends: waiting?.id } : { config: patch(config) }
  })
}

export async function remove(call: CompatRequest): Promise<Response> {
  const { app, caller, connectorKey } = call
  existing(call)
  if (!isAdmin(caller)) throw awaitsReview(app, await requestDeletion(app, caller, connectorKey, {}))
  await deleteConnector(app, caller, connectorKey, {})
  await untilDeleted(call)
  return empty(204)
}
