import { api } from '@/lib/entry/http/api'
import { listClusters } from '@/lib/services/clusters/list'

export const GET = api(({ app }) => Response.json({ items: listClusters(app) }))
