import { apiDocument } from '@/lib/contract/openapi/document'
import { serving } from '@/lib/entry/server/process'

/** It is the same for every installation but for its address, so code generators may read it without a token. */
export const GET = (): Response =>
  Response.json(apiDocument(serving().settings.url), { headers: { 'Cache-Control': 'no-store' } })
