import type { ApiDocument } from './api-document'
import { describeOperation } from './describe-operation'
import type { Components } from './json-schema'
import type { Tag } from '@/lib/contract/route'
import { access } from '@/lib/contract/routes/access'
import { adoption } from '@/lib/contract/routes/adoption'
import { catalog } from '@/lib/contract/routes/catalog'
import { clusters } from '@/lib/contract/routes/clusters'
import { connectors } from '@/lib/contract/routes/connectors'
import { history } from '@/lib/contract/routes/history'
import { offsets } from '@/lib/contract/routes/offsets'
import { operating } from '@/lib/contract/routes/operating'
import { review } from '@/lib/contract/routes/review'
import { secrets } from '@/lib/contract/routes/secrets'
import { service } from '@/lib/contract/routes/service'

export const TAGS: Tag[] = [
  connectors,
  operating,
  offsets,
  history,
  review,
  adoption,
  secrets,
  catalog,
  clusters,
  access,
  service,
]

const DESCRIPTION = [
  'Send `Authorization: Bearer TOKEN`, or use the session of a browser. Errors are RFC 9457 problem documents. Secrets read as `[hidden]`, and times are ISO 8601.',
  "Clients of Kafka Connect's own REST API take `/connect/{cluster}` as their URL. Connect's documentation describes those routes.",
].join('\n\n')

function build(): Omit<ApiDocument, 'servers'> {
  const schemas: Components = {}
  const paths: ApiDocument['paths'] = {}
  for (const { name, operations } of TAGS) {
    for (const [route, operation] of Object.entries(operations)) {
      const [method = '', path = ''] = route.split(' ')
      paths[path] = { ...paths[path], [method.toLowerCase()]: describeOperation(path, name, operation, schemas) }
    }
  }
  const bearer = { type: 'http', scheme: 'bearer', description: 'A service token, or one from `patchbay login`.' }
  const session = {
    type: 'apiKey',
    in: 'cookie',
    name: 'authjs.session-token',
    description: "A browser's session. Over HTTPS, the cookie's name starts with `__Secure-`.",
  }
  return {
    openapi: '3.1.0',
    info: { title: 'Patchbay', version: '1', description: DESCRIPTION },
    security: [{ bearer: [] }],
    tags: TAGS.map(({ name, description }) => ({ name, description })),
    paths,
    components: {
      schemas: Object.fromEntries(Object.entries(schemas).sort(([a], [b]) => a.localeCompare(b))),
      securitySchemes: { bearer, session },
    },
  }
}

let built: ReturnType<typeof build> | undefined

export const apiDocument = (url: string): ApiDocument => ({ ...(built ??= build()), servers: [{ url }] })
