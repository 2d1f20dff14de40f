import type { SaveRequest } from '@/lib/adapters/records/request'
import type { Revision } from '@/lib/adapters/records/revision'
import type { Config, RunState } from '@/lib/domain/connector/config'
import { rebaseMarks } from '@/lib/domain/secrets/marks'

/** The marks for saving `config` on a request's behalf. A mark needs no review, so the connector's may have changed. */
export function askedMarks(request: SaveRequest, record: Revision | undefined, config: Config): string[] {
  const today = record?.markedSecret ?? []
  const marks = rebaseMarks(request.base?.markedSecret, request.markedSecret, today)
  return marks.filter((key) => Object.hasOwn(config, key) || today.includes(key))
}

/** The run state that a request still asks for. Whoever asked for one after it was made has the last word. */
export const askedState = ({ state, base }: SaveRequest, record: Revision | undefined): RunState | undefined =>
  record && record.stateRevision !== base?.stateRevision ? undefined : state
