import type { z } from 'zod'
import type { Notes } from './models/model'

export const HEADERS = {
  ETag: "The connector's revision in quotes, if it has one.",
  Location: 'The path of the request that waits for review.',
  'Content-Disposition': 'A name for the file.',
  'Retry-After': 'Seconds to wait.',
  'WWW-Authenticate': '`Bearer`',
}

export interface Answer {
  means: string
  json?: z.ZodType
  /** By media type, for answers that are not, or not always, JSON. */
  other?: Record<string, z.ZodType>
  headers?: (keyof typeof HEADERS)[]
}

export const WHO = {
  public: 'Anyone, without signing in.',
  session: "Anyone signed in, with the browser's session and no token.",
  anyone: 'Anyone signed in.',
  editor: "An engineer of the connector's team, or an admin.",
  operator: "An engineer of the connector's team, an operator or an admin.",
  offsets: "For a sink, anyone signed in. For a source, its team's engineers, operators, reviewers and admins.",
  reviewer: 'A reviewer or an admin who is not its author.',
  author: 'Its author.',
  admin: 'An admin.',
}

export interface Operation {
  /** Generated clients name a method after it, so it never changes. */
  id: string
  summary: string
  details?: string
  who: keyof typeof WHO
  /** The very schemas that the route parses with. */
  query?: z.ZodObject
  body?: z.ZodType
  /** For the parameters and the body's fields, over those of `COMMON_NOTES`. */
  notes?: Notes
  example?: { query?: Record<string, string>; body?: object }
  /** It honours `If-Match` and `If-None-Match`. */
  conditional?: true
  answers: Record<number, Answer>
  /** By status, over those that follow from the fields above. */
  problems?: Record<number, string>
}

export interface Tag {
  name: string
  description: string
  /** By method and path, as in `GET /healthz`. */
  operations: Record<string, Operation>
}

export const CLUSTER = '/api/v1/clusters/{cluster}'
export const CONNECTOR = `${CLUSTER}/connectors/{name}`

export const ok = (means: string, json: z.ZodType): Record<number, Answer> => ({ 200: { means, json } })
export const done = (means: string): Record<number, Answer> => ({ 204: { means } })

export const COMMON_NOTES: Notes = {
  cluster: 'A Connect cluster, as the settings name it.',
  name: "The connector's name.",
  comment: 'Why. History keeps it.',
  dryRun: 'Says what would happen, and changes nothing.',
  connectors: "A list of connectors, or the registry's filters for all that match.",
  cursor: 'The `next` of the page before.',
}
