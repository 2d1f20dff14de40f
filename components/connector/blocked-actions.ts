import type { ConnectorDetail, Refusals, Sync } from '@/lib/domain/connector/view'

const everything = (reason: string): Partial<Refusals> => ({ edit: reason, operate: reason, delete: reason })
const NO_RECORD = 'It has no registry record to change.'

const BLOCKED: Partial<Record<Sync, Partial<Refusals>>> = {
  unmanaged: everything('Patchbay does not manage this connector.'),
  deleting: everything('It is being deleted.'),
  orphaned: { edit: NO_RECORD, operate: NO_RECORD },
}

/** The caller's refusals, and before them what no role may do to a connector in this condition. */
export const blockedActions = ({ sync, refusals }: ConnectorDetail): Refusals => ({ ...refusals, ...BLOCKED[sync] })
