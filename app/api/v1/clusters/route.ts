import { api } from '@/lib/http/api'
import { listClusters } from '@/lib/registry/list-clusters'

export const GET = api(({ app }) => Response.json({ items: listClusters(app) }))
