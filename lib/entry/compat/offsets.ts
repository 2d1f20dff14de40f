import type { Node } from 'jsonc-parser'
import { writeOffsets } from '@/lib/adapters/connect/offsets'
import { openPlan } from '@/lib/adapters/records/offsets'
import { isProblem } from '@/lib/base/problem'
import { members } from '@/lib/domain/connector/json-config'
import { canonical, printJson, type Offset, type OffsetOrder, type OffsetsView } from '@/lib/domain/offsets/offsets'
import { changeOffsets } from '@/lib/services/offsets/change'
import { getOffsets } from '@/lib/services/offsets/read'
import { partitionId } from '@/lib/services/offsets/view'
import { ownRequest } from '@/lib/services/requests/stored'
import { readObject, type Body } from './body'
import { awaitsReview, CompatError, requestUrl } from './errors'
import { existing } from './read'
import type { CompatRequest } from './request'
import { statusOf } from './status'

function freshOffsets({ app, caller, connectorKey }: CompatRequest): Promise<OffsetsView> {
  app.offsets.forget(connectorKey)
  return getOffsets(app, caller, connectorKey)
}

export async function readOffsets(call: CompatRequest): Promise<Response> {
  existing(call)
  const { offsets } = await freshOffsets(call)
  return new Response(writeOffsets(offsets), { headers: { 'Content-Type': 'application/json' } })
}

async function modify(
  call: CompatRequest,
  verb: string,
  orderFor: (view: OffsetsView) => OffsetOrder,
): Promise<Response> {
  const { app, caller, connectorKey } = call
  const { edit } = existing(call).refusals
  if (edit) throw new CompatError(403, edit)
  if ((await statusOf(call))?.connector.state !== 'STOPPED') {
    throw new CompatError(
      400,
      `Connectors must be in the STOPPED state before their offsets can be modified. This can be done for the specified connector by issuing a 'PUT' request to the '/connectors/${connectorKey.name}/stop' endpoint`,
    )
  }
  const view = await freshOffsets(call)
  const result = await changeOffsets(app, caller, connectorKey, { ...orderFor(view), version: view.version }).catch(
    (error: unknown) => {
      throw isProblem(error, 'invalid') ? new CompatError(400, error.message.replace(/^changes/, 'offsets')) : error
    },
  )
  if (result.outcome === 'requested') throw awaitsReview(app, result.request)
  return Response.json({
    message: `The Connect framework-managed offsets for this connector have been ${verb} successfully. However, if this connector manages offsets externally, they will need to be manually ${verb} in the system that the connector uses.`,
  })
}

function offsetsOf({ node, text }: Body): Offset[] {
  const list = members(node).get('offsets')
  if (list?.type !== 'array' || !list.children?.length)
    throw new CompatError(400, 'Partitions / offsets need to be provided for an alter offsets request')
  return list.children.map((entry, index) => {
    const fields = entry.type === 'object' ? members(entry) : new Map<string, Node>()
    const [partition, offset] = [fields.get('partition'), fields.get('offset')]
    if (partition?.type !== 'object' || !offset)
      throw new CompatError(400, `offsets.${index}: Give a "partition" object, and an "offset" object or null.`)
    return { partition: printJson(partition, text), offset: offset.type === 'null' ? null : printJson(offset, text) }
  })
}

/** A new request replaces the caller's open one, and a client that sends a partition at a time would lose the others. */
function refuseToDropWaiting({ app, caller, connectorKey }: CompatRequest, named: Set<string>): void {
  const waiting = ownRequest(app, caller, connectorKey, 'offsets')
  if (waiting?.status !== 'open') return
  const changes = openPlan(app.keyring, connectorKey, waiting.offsets)?.changes ?? []
  if (changes.every(({ partition }) => named.has(partitionId(app, partition)))) return
  const url = requestUrl(app, waiting.id)
  throw new CompatError(400, `A change of other partitions waits for a reviewer at ${url}. Send them all in one call.`)
}

export async function alterOffsets(call: CompatRequest): Promise<Response> {
  const wanted = offsetsOf(await readObject(call))
  return modify(call, 'altered', ({ offsets }) => {
    // A partition that comes back as it was shown, hidden parts and all, stands for the real one.
    const ids = new Map<string, string | undefined>()
    for (const { id, partition } of offsets)
      ids.set(canonical(partition), ids.has(canonical(partition)) ? undefined : id)
    const changes = wanted.map(({ partition, offset }) => {
      const id = ids.get(canonical(partition))
      return id ? { id, offset } : { partition, offset }
    })
    refuseToDropWaiting(call, new Set(changes.map((each) => each.id ?? partitionId(call.app, each.partition))))
    return { changes }
  })
}

export const resetOffsets = (call: CompatRequest): Promise<Response> => modify(call, 'reset', () => ({ reset: true }))
