import { api } from '@/lib/http/api'
import { noContent } from '@/lib/http/responses'
import { acceptCluster } from '@/lib/registry/accept-cluster'

export const POST = api<{ cluster: string }>(async ({ app, caller, params }) => {
  await acceptCluster(app, caller, params.cluster)
  return noContent()
})
