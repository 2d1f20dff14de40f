import { randomBytes, verify } from 'node:crypto'
import { createServer, type IncomingMessage } from 'node:http'
import { text } from 'node:stream/consumers'
import { cometdServer } from './cometd'
import { listen } from './loopback'
import { randomName } from './random-name'

type Fields = Record<string, unknown>
type Reply = [status: number, body?: unknown]

const newId = () => randomBytes(9).toString('hex')
const failure = (status: number, errorCode: string, message: string): Reply => [status, [{ errorCode, message }]]
const NOT_FOUND = failure(404, 'NOT_FOUND', 'The requested resource does not exist')

export const newSalesforceLogin = () => ({
  clientId: randomName('client'),
  clientSecret: randomName('client-secret'),
  userName: 'integration@example.com',
  password: randomName('password'),
  refreshToken: randomName('refresh-token'),
})

interface Options {
  port?: number
  login?: ReturnType<typeof newSalesforceLogin>
}

/** A stand-in for a Salesforce org: OAuth login, sObjects, simple queries and streaming. */
export async function startSalesforce({ port: wantedPort, login = newSalesforceLogin() }: Options = {}) {
  const accessToken = randomName('access-token')
  const tables = new Map<string, Fields[]>()
  const streaming = cometdServer()
  const certificates: string[] = []
  /** The OAuth grant of each successful login. */
  const grantsUsed: string[] = []
  let [replayId, failuresLeft] = [0, 0]

  const records = (type: string) => tables.get(type) ?? tables.set(type, []).get(type)!
  function insert(type: string, fields: Fields) {
    const Id = newId()
    records(type).push({ ...fields, Id })
    return Id
  }
  const created = (id: string): Reply => [201, { id, success: true, errors: [] }]

  function isTrusted(jwt: string) {
    const [header, claims = '', signature = ''] = jwt.split('.')
    const { iss, sub } = JSON.parse(Buffer.from(claims, 'base64url').toString())
    const signedBy = (certificate: string) =>
      verify('sha256', Buffer.from(`${header}.${claims}`), certificate, Buffer.from(signature, 'base64url'))
    return iss === login.clientId && sub === login.userName && certificates.some(signedBy)
  }

  function signIn(form: URLSearchParams): Reply {
    const grants: Record<string, boolean> = {
      password: form.get('username') === login.userName && form.get('password') === login.password,
      refresh_token: form.get('refresh_token') === login.refreshToken,
      client_credentials: true,
    }
    const knownClient = form.get('client_id') === login.clientId && form.get('client_secret') === login.clientSecret
    const assertion = form.get('assertion')
    if (!(assertion ? isTrusted(assertion) : knownClient && grants[form.get('grant_type') ?? ''])) {
      return [400, { error: 'invalid_grant', error_description: 'authentication failure' }]
    }
    grantsUsed.push(form.get('grant_type') ?? '')
    return [200, { access_token: accessToken, instance_url: loginUrl, id: `${loginUrl}/id/${newId()}/${newId()}` }]
  }

  function sObject(method: string, [type = '', ...address]: string[], body: string): Reply {
    if (method === 'POST') return created(insert(type, JSON.parse(body)))
    const [field, value] = address.length === 2 ? address : ['Id', address[0]]
    const record = records(type).find((each) => each[field!] === value)
    if (!record && method === 'PATCH' && field !== 'Id')
      return created(insert(type, { ...JSON.parse(body), [field!]: value }))
    if (!record) return NOT_FOUND
    if (method === 'GET') return [200, record]
    if (method === 'DELETE') records(type).splice(records(type).indexOf(record), 1)
    else Object.assign(record, JSON.parse(body))
    return address.length === 2 ? [200, { id: record.Id, success: true, errors: [], created: false }] : [204]
  }

  function query(soql: string): Reply {
    const [, type, field, value] = /\bFROM (\w+)(?: WHERE (\w+) ?= ?'([^']*)')?/i.exec(soql) ?? []
    if (!type) return failure(400, 'MALFORMED_QUERY', soql)
    const found = records(type).filter((record) => !field || record[field] === value)
    return [200, { totalSize: found.length, done: true, records: found }]
  }

  async function route(request: IncomingMessage): Promise<Reply> {
    const { pathname, searchParams } = new URL(request.url!, loginUrl)
    const body = await text(request)
    if (pathname === '/services/oauth2/token') return signIn(new URLSearchParams(body))
    if (pathname === '/services/oauth2/revoke') return [200]
    if (!request.headers.authorization?.endsWith(accessToken))
      return failure(401, 'INVALID_SESSION_ID', 'Session expired or invalid')
    if (pathname.startsWith('/cometd/')) return [200, await streaming.handle(JSON.parse(body))]
    const [resource, ...rest] = pathname.split('/').filter(Boolean).slice(3).map(decodeURIComponent)
    if (resource === 'sobjects' && failuresLeft > 0) {
      failuresLeft--
      return failure(503, 'SERVER_UNAVAILABLE', 'The server is temporarily unavailable')
    }
    if (resource === 'sobjects') return sObject(request.method!, rest, body)
    return resource === 'query' ? query(searchParams.get('q') ?? '') : NOT_FOUND
  }

  /** Sends an event to the channel's subscribers, in the shape of a PushTopic, a platform event or a change event. */
  function publish(channel: string, fields: Fields) {
    const [now, event] = [new Date().toISOString(), { replayId: ++replayId }]
    if (channel.startsWith('/topic/')) {
      const created = { ...event, type: 'created', createdDate: now }
      return streaming.publish(channel, { event: created, sobject: fields })
    }
    const standard = channel.startsWith('/event/')
      ? { CreatedDate: now, CreatedById: newId() }
      : {
          ChangeEventHeader: {
            entityName: channel.replace(/^\/data\/|ChangeEvent$/g, ''),
            changeType: 'CREATE',
            recordIds: [newId()],
          },
        }
    streaming.publish(channel, { schema: newId(), event, payload: { ...standard, ...fields } })
  }

  const server = createServer(async (request, response) => {
    const [status, body] = await route(request).catch((error: Error) =>
      failure(400, 'JSON_PARSER_ERROR', error.message),
    )
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body))
  })
  const { port, close } = await listen(server, wantedPort)
  const loginUrl: string = `http://127.0.0.1:${port}`
  const trust = (certificate: string) => void certificates.push(certificate)
  /** Answers the next calls for sObjects with 503. */
  const failNext = (count: number) => void (failuresLeft = count)
  return {
    loginUrl,
    login,
    grantsUsed,
    trust,
    failNext,
    objects: () => [...tables.keys()],
    records,
    insert,
    publish,
    subscriptions: streaming.subscriptions,
    close,
  }
}

export type Salesforce = Awaited<ReturnType<typeof startSalesforce>>
