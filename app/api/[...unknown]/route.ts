import { Problem } from '@/lib/base/problem'
import { api } from '@/lib/entry/http/api'

const unknown = api<{ unknown: string[] }>(({ request }) => {
  throw new Problem('not-found', `The API has no route ${new URL(request.url).pathname}.`)
})

export { unknown as DELETE, unknown as GET, unknown as PATCH, unknown as POST, unknown as PUT }
