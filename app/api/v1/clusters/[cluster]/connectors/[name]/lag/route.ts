import type { ConnectorKey } from '@/lib/domain/connector/key'
import { api } from '@/lib/entry/http/api'
import { getLag } from '@/lib/services/connectors/get-lag'

export const GET = api<ConnectorKey>(async ({ app, params }) => Response.json(getLag(app, params)))
