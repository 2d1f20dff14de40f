import { exportBody } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { readBody } from '@/lib/entry/http/read-request'
import { exportConnectors } from '@/lib/services/connectors/export'

export const POST = api(async ({ app, caller, request }) => {
  const { connectors, format } = await readBody(request, exportBody, 4)
  const { filename, type, bytes } = exportConnectors(app, caller, connectors, format)
  return new Response(bytes, {
    headers: { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${filename}"` },
  })
})
