import type { Logger } from 'pino'
import { isConnectError } from '@/lib/adapters/connect/errors'
import { isProblem, type FieldError } from '@/lib/base/problem'
import { requestPath, type ChangeRequest } from '@/lib/contract/schemas/request'
import { problemResponse } from '@/lib/entry/http/problem-response'
import type { App } from '@/lib/services/app'

/** An error with the status and the words that Connect's clients know. */
export class CompatError extends Error {
  override name = 'CompatError'

  constructor(
    readonly code: number,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message)
  }
}

export const requestUrl = ({ settings }: App, id: string): string => new URL(requestPath(id), settings.url).href

/** Clients retry a 409 or a 5xx and take a 202 for success. Connect never answers 422, so it means only this. */
export function awaitsReview(app: App, { id, kind }: ChangeRequest): CompatError {
  const url = requestUrl(app, id)
  const what = kind === 'delete' ? 'this deletion waits for an admin' : 'this change waits for a reviewer'
  return new CompatError(422, `Not applied: ${what} at ${url}`, { Location: url })
}

export const NAME_A_TEAM = 'Give the team in the Patchbay-Team header, or as the basic-auth user.'

function invalidConfig(errors: FieldError[]): CompatError {
  const team = errors.find(({ key }) => key === 'team')
  if (team) return new CompatError(400, `${team.message} ${NAME_A_TEAM}`)
  const lines = [
    `Connector configuration is invalid and contains the following ${errors.length} error(s):`,
    ...errors.map(({ key, message }) => (message.includes(`configuration ${key}`) ? message : `${key}: ${message}`)),
    'You can also find the above list of errors at the endpoint `/connector-plugins/{connectorType}/config/validate`',
  ]
  return new CompatError(400, lines.join('\n'))
}

async function compatErrorOf(error: unknown, log: Logger): Promise<CompatError> {
  if (error instanceof CompatError) return error
  if (isProblem(error, 'invalid')) return invalidConfig(error.errors)
  if (isProblem(error, 'stale')) return new CompatError(409, error.message)
  // Only `message` is ours: Connect's own text may quote a secret.
  if (isConnectError(error)) {
    const refused = error.code === 'absent' || error.code === 'rejected'
    return new CompatError(refused ? (error.status ?? 400) : 503, error.message)
  }
  const { status, detail } = (await problemResponse(error, log).json()) as { status: number; detail: string }
  return new CompatError(status, detail)
}

/** Any error, in Connect's shape. */
export async function errorResponse(error: unknown, log: Logger): Promise<Response> {
  const { code, message, headers } = await compatErrorOf(error, log)
  const response = Response.json({ error_code: code, message }, { status: code, headers })
  if (code === 401) response.headers.set('WWW-Authenticate', 'Basic realm="Patchbay", charset="UTF-8"')
  if (code === 429 || code === 503) response.headers.set('Retry-After', '2')
  return response
}
