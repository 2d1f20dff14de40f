import type { Caller } from '@/lib/connector/caller'
import { diffConfigs, type Change } from '@/lib/connector/diff'
import { isProblem } from '@/lib/connector/problem'
import { hideSecrets } from '@/lib/connector/secrets'
import type { App, Place } from './app'
import type { Checked } from './check-config'
import { prepareSave, type Draft } from './prepare-save'
import { readCurrent } from './write'

export interface Validation extends Checked {
  /** From the stored config to what would be saved, secrets hidden. */
  changes: Change[]
}

/** What a save would say, without saving. */
export async function validateConnector(app: App, caller: Caller, place: Place, draft: Draft): Promise<Validation> {
  const current = readCurrent(app, place)
  try {
    const { before, after, secretKeys, errors, checkedByConnect } = await prepareSave(app, caller, current, draft)
    const shownBefore = current.record ? current.connector!.config : {}
    const shownAfter = hideSecrets(after, secretKeys)
    const changes = diffConfigs(before, after).map(({ key }) => ({
      key,
      before: shownBefore[key] ?? null,
      after: shownAfter[key] ?? null,
    }))
    return { errors, checkedByConnect, changes }
  } catch (error) {
    if (isProblem(error) && error.errors.length > 0)
      return { errors: error.errors, checkedByConnect: false, changes: [] }
    throw error
  }
}
