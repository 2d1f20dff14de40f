import type { Caller } from '@/lib/connector/caller'
import { Problem } from '@/lib/connector/problem'
import type { Selection } from '@/lib/connector/selection'
import { clusterOf, type App, type Place } from './app'
import { matchingConnectors } from './list-connectors'

/** What a bulk change works on. A name that does not exist stays in, to get its own refusal. */
export function selectPlaces(app: App, caller: Caller, selection: Selection): Place[] {
  if (Array.isArray(selection))
    return [...new Map(selection.map((place) => [`${place.cluster}/${place.name}`, place])).values()]
  if (selection.cluster !== undefined) clusterOf(app, selection.cluster)
  const connectors = matchingConnectors(app, caller, selection)
  if (connectors.length === 0) throw new Problem('not-found', 'No connector matches.')
  return connectors
}
