import { Problem } from '@/lib/base/problem'
import { api } from '@/lib/entry/http/api'

export const POST = api(async ({ app, credential }) => {
  if (!credential) throw new Problem('conflict', 'A service token ends when its entry is taken out of the settings.')
  await app.sessions.end(credential)
  return new Response(null, { status: 204 })
})
