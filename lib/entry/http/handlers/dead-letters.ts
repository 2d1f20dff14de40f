import type { deadLetterRoutes } from '@/lib/contract/routes/dead-letters'
import type { Handlers } from '@/lib/entry/http/handler'
import { fileResponse } from '@/lib/entry/http/responses'
import { downloadDeadLetters } from '@/lib/services/dead-letters/download'
import { listDeadLetters } from '@/lib/services/dead-letters/list'
import { markDeadLetters } from '@/lib/services/dead-letters/mark'
import { listStoppingRecords } from '@/lib/services/dead-letters/stopping'

export const deadLetterHandlers: Handlers<typeof deadLetterRoutes> = {
  listDeadLetters: ({ app, caller, params, query }) => listDeadLetters(app, caller, params, query),
  listStoppingRecords: ({ app, caller, params }) => listStoppingRecords(app, caller, params),
  async downloadDeadLetters({ app, caller, params, query }) {
    const filename = `${params.name.replace(/[^\w.-]+/g, '-')}.dead-letters.jsonl`
    return fileResponse(await downloadDeadLetters(app, caller, params, query), 'application/x-ndjson', filename)
  },
  markDeadLetters: ({ app, caller, params, body }) => markDeadLetters(app, caller, params, body),
}
