import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { getEarlierOffsets } from '@/lib/services/offsets/read'

export const GET = api<ConnectorKey & { event: string }>(async ({ app, caller, params: { event, ...connectorKey } }) =>
  Response.json(await getEarlierOffsets(app, caller, connectorKey, event)),
)
