import { registryQuery } from '@/lib/contract/requests/connectors'
import { api } from '@/lib/entry/http/api'
import { pageResponse } from '@/lib/entry/http/page-response'
import { readQuery } from '@/lib/entry/http/read-request'
import { clusterOf } from '@/lib/services/app'
import { listConnectors } from '@/lib/services/connectors/list'
import { registryCsv } from '@/lib/services/connectors/list-csv'
import { csvResponse } from '@/lib/services/csv'

export const GET = api(({ app, caller, request }) => {
  const { format, ...query } = readQuery(request, registryQuery)
  if (query.cluster !== undefined) clusterOf(app, query.cluster)
  if (format === 'csv') return csvResponse('connectors.csv', registryCsv(app, caller, query))
  return pageResponse(listConnectors(app, caller, query))
})
