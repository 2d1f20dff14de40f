import type { Caller } from '@/lib/connector/caller'
import { isProblem } from '@/lib/connector/problem'
import type { Validation } from '@/lib/connector/validation'
import type { App, Place } from './app'
import { explain } from './explain'
import { prepareSave, type Draft } from './prepare-save'
import { readCurrent } from './write'

/** What a save would say, without saving. */
export async function validateConnector(app: App, caller: Caller, place: Place, draft: Draft): Promise<Validation> {
  const current = readCurrent(app, place)
  try {
    const prepared = await prepareSave(app, caller, current, draft)
    const { errors, hints, checkedByConnect } = prepared
    return { errors, hints, checkedByConnect, ...explain(app, current, prepared) }
  } catch (error) {
    if (!isProblem(error) || error.errors.length === 0) throw error
    return { errors: error.errors, warnings: [], hints: [], checkedByConnect: false, changes: [] }
  }
}
