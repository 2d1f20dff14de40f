import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'
import { previewRevisionSave, saveRevision, type RevisionSave } from '@/lib/services/history/save-revision'
import { rateLimit } from './rate-limit'
import { savedResponse } from './responses'

/** A preview is a validation, and so runs plugin code on Connect's workers. */
const admit = rateLimit('previews', 40, 5)

export async function revivalResponse(
  app: App,
  caller: Caller,
  plan: RevisionSave,
  dryRun: boolean,
): Promise<Response> {
  if (!dryRun) return savedResponse(await saveRevision(app, caller, plan))
  admit(caller)
  return Response.json(await previewRevisionSave(app, caller, plan))
}
