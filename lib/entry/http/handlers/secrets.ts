import type { secretRoutes } from '@/lib/contract/routes/secrets'
import type { Handlers } from '@/lib/entry/http/handler'
import { listKeys } from '@/lib/services/secrets/list-keys'
import { listReferences, restartUsers } from '@/lib/services/secrets/references'
import { reseal } from '@/lib/services/secrets/reseal'

export const secretHandlers: Handlers<typeof secretRoutes> = {
  listReferences: ({ app, caller, query }) => ({ items: listReferences(app, caller, query.q) }),
  restartReferenceUsers: async ({ app, caller, body }) => ({
    results: await restartUsers(app, caller, body.reference),
  }),
  listKeys: ({ app, caller }) => ({ items: listKeys(app, caller) }),
  reseal: ({ app, caller }) => reseal(app, caller),
}
