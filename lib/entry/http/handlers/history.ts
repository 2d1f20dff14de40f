import type { historyRoutes } from '@/lib/contract/routes/history'
import type { Caller } from '@/lib/domain/access/caller'
import type { Handlers } from '@/lib/entry/http/handler'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { fileResponse, savedResponse } from '@/lib/entry/http/responses'
import { clusterOf, type App } from '@/lib/services/app'
import { CSV_TYPE } from '@/lib/services/csv'
import { exportEvents } from '@/lib/services/history/export-events'
import { listEvents } from '@/lib/services/history/list-events'
import { listDeleted, planRestore } from '@/lib/services/history/restore-deleted'
import { compareRevisions, listRevisions } from '@/lib/services/history/revisions'
import { planRollback } from '@/lib/services/history/roll-back'
import { previewRevisionSave, saveRevision, type RevisionSave } from '@/lib/services/history/save-revision'

const EXPORT_TYPES = { csv: CSV_TYPE, json: 'application/json' }

/** A preview is a validation, and so runs plugin code on Connect's workers. */
const admitPreview = rateLimit('previews', 40, 5)

async function saveOrPreview(app: App, caller: Caller, save: RevisionSave, dryRun: boolean) {
  if (!dryRun) return savedResponse(await saveRevision(app, caller, save))
  admitPreview(caller)
  return previewRevisionSave(app, caller, save)
}

export const historyHandlers: Handlers<typeof historyRoutes> = {
  listEvents: ({ app, query }) => listEvents(app, query),
  exportEvents: async ({ app, query: { format, ...filters } }) =>
    fileResponse(await exportEvents(app, filters, format), EXPORT_TYPES[format], `audit.${format}`),
  async listRevisions({ app, params }) {
    clusterOf(app, params.cluster)
    const complete = await app.history.catchUp()
    return { items: await listRevisions(app, params), complete }
  },
  compareRevisions: ({ app, params, query }) => compareRevisions(app, params, query.from, query.to),
  rollBack: async ({ app, caller, params, body, precondition }) =>
    saveOrPreview(app, caller, await planRollback(app, caller, params, { ...body, ...precondition }), body.dryRun),
  listDeleted: ({ app, caller }) => ({ items: listDeleted(app, caller) }),
  restoreDeleted: async ({ app, caller, params, body }) =>
    saveOrPreview(app, caller, await planRestore(app, caller, params, body), body.dryRun),
}
