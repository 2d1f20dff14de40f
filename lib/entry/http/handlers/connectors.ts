import type { connectorRoutes } from '@/lib/contract/routes/connectors'
import { eventStream } from '@/lib/entry/http/event-stream'
import type { Handlers } from '@/lib/entry/http/handler'
import { pageResponse } from '@/lib/entry/http/page-response'
import { rateLimit } from '@/lib/entry/http/rate-limit'
import { connectorResponse, fileResponse, savedResponse } from '@/lib/entry/http/responses'
import { clusterOf } from '@/lib/services/app'
import { deleteConnector } from '@/lib/services/connectors/delete'
import { exportConnectors } from '@/lib/services/connectors/export'
import { getConnector } from '@/lib/services/connectors/get'
import { listConnectors } from '@/lib/services/connectors/list'
import { registryCsv } from '@/lib/services/connectors/list-csv'
import { saveConnector } from '@/lib/services/connectors/save'
import { saveBatch } from '@/lib/services/connectors/save-batch'
import { validateConnector } from '@/lib/services/connectors/validate'
import { csvResponse } from '@/lib/services/csv'

/** Validation runs plugin code on Connect's workers, which may open connections. A dry run validates too. */
const admitValidation = rateLimit('validations', 40, 5)
const admitDryRun = rateLimit('dry runs', 120, 5)

export const connectorHandlers: Handlers<typeof connectorRoutes> = {
  searchConnectors({ app, query: { format, ...query } }) {
    if (query.cluster !== undefined) clusterOf(app, query.cluster)
    if (format === 'csv') return csvResponse('connectors.csv', registryCsv(app, query))
    return pageResponse(listConnectors(app, query))
  },
  listConnectors: ({ app, params, query }) =>
    pageResponse(listConnectors(app, { ...query, cluster: clusterOf(app, params.cluster).name })),
  getConnector: ({ app, caller, params }) => connectorResponse(getConnector(app, caller, params)),
  saveConnector: async ({ app, caller, params, body, precondition }) =>
    savedResponse(await saveConnector(app, caller, params, { ...body, ...precondition })),
  deleteConnector: ({ app, caller, params, query, precondition }) =>
    deleteConnector(app, caller, params, { ...query, ...precondition }),
  validateConnector({ app, caller, params, body }) {
    admitValidation(caller)
    return validateConnector(app, caller, params, body, { sample: true })
  },
  saveConnectors({ app, caller, params, body }) {
    if (body.dryRun) admitDryRun(caller)
    return saveBatch(app, caller, params.cluster, body)
  },
  exportConnectors({ app, caller, body }) {
    const { filename, type, bytes } = exportConnectors(app, caller, body.connectors, body.format)
    return fileResponse(bytes, type, filename)
  },
  streamChanges: (input) => eventStream(input.app, input.request, input),
}
