import type { Caller } from '@/lib/connector/caller'
import { isProblem } from '@/lib/connector/problem'
import type { Validation } from '@/lib/connector/validation'
import type { App, Place } from './app'
import { asFieldError } from './apply-policy'
import { explain } from './explain'
import { prepareDraft, type Amendment } from './requests/amend'
import { warnOfReplacing } from './requests/dropped-changes'
import { needsReview } from './requests/submit'
import { readCurrent } from './write'

/** What a save would say, without saving. */
export async function validateConnector(app: App, caller: Caller, place: Place, draft: Amendment): Promise<Validation> {
  const current = readCurrent(app, place)
  try {
    const prepared = await prepareDraft(app, caller, current, draft)
    const { errors, hints, checkedByConnect, reviewReasons } = prepared
    const { changes, warnings } = explain(app, current, prepared)
    // Nobody should wait for a reviewer over what one click would cure.
    const curable = reviewReasons.filter(({ fix }) => fix).map(asFieldError)
    const replaced = draft.amends === undefined ? warnOfReplacing(app, caller, current, prepared) : []
    return {
      needsReview: needsReview(caller, current, prepared),
      errors,
      hints,
      checkedByConnect,
      changes,
      warnings: [...replaced, ...curable, ...warnings],
    }
  } catch (error) {
    if (!isProblem(error) || error.errors.length === 0) throw error
    return { errors: error.errors, warnings: [], hints: [], checkedByConnect: false, changes: [], needsReview: false }
  }
}
