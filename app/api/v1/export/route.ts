import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { exportBody } from '@/lib/http/schemas'
import { exportConnectors } from '@/lib/registry/export-connectors'

export const POST = api(async ({ app, caller, request }) => {
  const { connectors, format } = await readBody(request, exportBody, 4)
  const { filename, type, bytes } = exportConnectors(app, caller, connectors, format)
  return new Response(bytes, {
    headers: { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${filename}"` },
  })
})
