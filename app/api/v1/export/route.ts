import { z } from 'zod'
import { selectionSchema } from '@/lib/connector/selection'
import { EXPORT_FORMATS } from '@/lib/formats/export-formats'
import { api } from '@/lib/http/api'
import { readBody } from '@/lib/http/read-request'
import { exportConnectors } from '@/lib/registry/export-connectors'

const exportBody = z.strictObject({ connectors: selectionSchema, format: z.enum(EXPORT_FORMATS).default('json') })

export const POST = api(async ({ app, caller, request }) => {
  const { connectors, format } = await readBody(request, exportBody, 4)
  const { filename, type, bytes } = exportConnectors(app, caller, connectors, format)
  return new Response(bytes, {
    headers: { 'Content-Type': type, 'Content-Disposition': `attachment; filename="${filename}"` },
  })
})
