import { brief, isProblem } from '@/lib/base/problem'
import type { Validation } from '@/lib/contract/schemas/validation'
import type { Caller } from '@/lib/domain/access/caller'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import type { App } from '@/lib/services/app'
import { converterWarnings } from '@/lib/services/converters/warn'
import { amendedRequest, withRequestSecrets } from '@/lib/services/requests/amend'
import { warnOfReplacing } from '@/lib/services/requests/dropped-changes'
import { needsReview } from '@/lib/services/requests/submit'
import { asFieldError } from '@/lib/services/save/apply-policy'
import { authoriseSave } from '@/lib/services/save/authorise'
import { prepareSave, type ConfigInput } from '@/lib/services/save/prepare'
import { previewSave } from '@/lib/services/save/preview'
import { readCurrent } from '@/lib/services/write/commit'

/** What a save would say, without saving. With `sample`, it also warns of what a sink's topics hold. */
export async function validateConnector(
  app: App,
  caller: Caller,
  connectorKey: ConnectorKey,
  given: ConfigInput,
  { sample = false } = {},
): Promise<Validation> {
  const current = readCurrent(app, connectorKey)
  try {
    const amended = amendedRequest(app, caller, current, given.amends)
    const team = authoriseSave(app, caller, current, given.team)
    const input = amended ? withRequestSecrets(app, current, amended, given) : given
    const [prepared, ofConverters] = await Promise.all([
      prepareSave(app, caller, current, team, input),
      sample ? converterWarnings(app, caller, { ...connectorKey, team }, input.config) : [],
    ])
    const { errors, hints, checkedByConnect, reviewReasons } = prepared
    const { changes, warnings } = previewSave(app, current, prepared)
    // Nobody should wait for a reviewer over what one click would cure.
    const curable = reviewReasons.filter(({ fix }) => fix).map(asFieldError)
    const replaced = amended ? [] : warnOfReplacing(app, caller, current, prepared)
    return {
      needsReview: needsReview(caller, current, prepared),
      errors: brief(errors),
      hints,
      checkedByConnect,
      changes,
      warnings: [...replaced, ...curable, ...ofConverters, ...warnings],
    }
  } catch (error) {
    if (!isProblem(error) || error.errors.length === 0) throw error
    return { errors: error.errors, warnings: [], hints: [], checkedByConnect: false, changes: [], needsReview: false }
  }
}
