import { api } from '@/lib/http/api'
import { pageResponse } from '@/lib/http/page-response'
import { readQuery } from '@/lib/http/read-request'
import { registryQuery } from '@/lib/http/schemas'
import { clusterOf } from '@/lib/registry/app'
import { csvResponse } from '@/lib/registry/csv'
import { listConnectors } from '@/lib/registry/list-connectors'
import { registryCsv } from '@/lib/registry/registry-csv'

export const GET = api(({ app, caller, request }) => {
  const { format, ...query } = readQuery(request, registryQuery)
  if (query.cluster !== undefined) clusterOf(app, query.cluster)
  if (format === 'csv') return csvResponse('connectors.csv', registryCsv(app, caller, query))
  return pageResponse(listConnectors(app, caller, query))
})
