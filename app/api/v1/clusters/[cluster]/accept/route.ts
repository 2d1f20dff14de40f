import { api } from '@/lib/entry/http/api'
import { noContent } from '@/lib/entry/http/responses'
import { acceptCluster } from '@/lib/services/clusters/accept'

export const POST = api<{ cluster: string }>(async ({ app, caller, params }) => {
  await acceptCluster(app, caller, params.cluster)
  return noContent()
})
