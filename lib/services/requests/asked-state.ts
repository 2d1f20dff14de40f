import type { SaveRequest } from '@/lib/adapters/records/request'
import type { Revision } from '@/lib/adapters/records/revision'
import type { RunState } from '@/lib/domain/connector/config'

/** The run state that a request still asks for. Whoever asked for one after it was made has the last word. */
export const askedState = ({ state, base }: SaveRequest, record: Revision | undefined): RunState | undefined =>
  record && record.stateRevision !== base?.stateRevision ? undefined : state
