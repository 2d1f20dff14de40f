import { configIn } from '@/lib/adapters/records/registry'
import { streamOf } from '@/lib/base/stream'
import type { connectorRoutes } from '@/lib/contract/routes/connectors'
import { memorySize } from '@/lib/domain/connector/config'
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
import { CSV_TYPE } from '@/lib/services/csv'

/** Validation runs plugin code on Connect's workers, which may open connections. A dry run validates too. */
const admitValidation = rateLimit('validations', 40, 5)
const admitDryRun = rateLimit('dry runs', 120, 5)
/** About what a connector takes that is looked up by its name. */
const VIEW_BYTES = 2048

export const connectorHandlers: Handlers<typeof connectorRoutes> = {
  searchConnectors({ app, query: { format, ...query } }) {
    if (query.cluster !== undefined) clusterOf(app, query.cluster)
    if (format === 'csv') return fileResponse(streamOf(registryCsv(app, query)), CSV_TYPE, 'connectors.csv')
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
  saveConnectors({ app, caller, params, body, budget }) {
    if (body.dryRun) admitDryRun(caller)
    // Each stored config is copied into its event and into the answer, however short the entry that names it.
    const { registry } = clusterOf(app, params.cluster)
    for (const name of new Set(body.connectors.map(({ name }) => name)))
      budget.take(2 * memorySize(configIn(registry.get(name)) ?? {}))
    return saveBatch(app, caller, params.cluster, body)
  },
  async exportConnectors({ app, caller, body, budget }) {
    if (Array.isArray(body.connectors)) budget.take(body.connectors.length * VIEW_BYTES)
    const file = await exportConnectors(app, caller, body.connectors, body.format)
    return fileResponse(file.body, file.type, file.filename)
  },
  streamChanges: (input) => eventStream(input.app, input.request, input),
}
