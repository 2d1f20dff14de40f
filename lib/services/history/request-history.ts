import { LRUCache } from 'lru-cache'
import type { HistoryEvent } from '@/lib/adapters/records/history'
import type { StoredRequest } from '@/lib/adapters/records/request'
import type { ConnectorKey } from '@/lib/domain/connector/key'
import { allMarks } from '@/lib/domain/secrets/marks'

const SUBMISSIONS = ['request', 'request-deletion', 'amend']
const CREATIONS = ['create', 'promote', 'adopt']
/** The oldest are forgotten. A request whose connector has ended is closed for good long before that. */
const LATEST = { maxSize: 100_000, sizeCalculation: () => 1 }

export type Boundary = 'delete' | 'release' | 'outside-delete' | 'create'

interface Position {
  offset: number
  at: number
}

type BoundaryEvent = Position & { approver?: string }
type RequestFields = Pick<StoredRequest, 'id' | 'cluster' | 'name' | 'against' | 'updatedAt'>

function boundaryOf({ action, before, after }: HistoryEvent): Boundary | undefined {
  if (action === 'delete' || action === 'release' || action === 'outside-delete') return action
  return CREATIONS.includes(action) && !before && after ? 'create' : undefined
}

const keyOf = ({ cluster, name }: ConnectorKey, boundary: Boundary): string => `${boundary}/${cluster}/${name}`

/** What history knows of requests: when each was last submitted, and when its connector last began or ended. */
export class RequestHistory {
  private readonly submissions = new LRUCache<string, Position>(LATEST)
  private readonly boundaries = new LRUCache<string, BoundaryEvent>(LATEST)
  private readonly marks = new Map<string, string[]>()

  note(event: HistoryEvent, offset: number): void {
    const { request, action, at, approver, markedSecret } = event
    if (request && SUBMISSIONS.includes(action)) this.submissions.set(request, { offset, at })
    if (request && markedSecret) this.marks.set(request, allMarks(this.marks.get(request), markedSecret))
    const boundary = boundaryOf(event)
    if (boundary) this.boundaries.set(keyOf(event, boundary), { offset, at, approver: approver?.name })
  }

  /**
   * What has ended the request's connector since it was last submitted. A creation tells of a deletion that left no
   * event. On a cluster with review, an outside tombstone deletes nothing until an admin does.
   */
  endOf(request: RequestFields, review: boolean): Boundary | undefined {
    const submitted = this.submissions.get(request.id)
    const counted: Boundary[] = ['delete', 'release']
    if (!review) counted.push('outside-delete')
    if (request.against !== null) counted.push('create')
    return counted.find((boundary) => {
      const noted = this.boundaries.get(keyOf(request, boundary))
      // The topic's order needs no clocks that agree. Times serve only once the submission has expired.
      return noted && (submitted ? noted.offset > submitted.offset : noted.at > request.updatedAt)
    })
  }

  /** Every key that any version of the request has marked as secret. */
  marksOf(request: string | undefined): string[] {
    return this.marks.get(request ?? '') ?? []
  }

  /** Who approved the last deletion of this name, if it was asked for. */
  deletionApprover(connectorKey: ConnectorKey): string | undefined {
    return this.boundaries.get(keyOf(connectorKey, 'delete'))?.approver
  }
}
