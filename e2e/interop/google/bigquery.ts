import { refusal, type Route } from './rest'

/** BigQuery's streaming insert. As Google does, it answers 200 for a request whose rows it refuses. */
export function bigQueryStandIn() {
  const tables = new Map<string, { columns: string[]; requests: string[] }>()
  const routes: Route[] = [
    [
      'POST',
      /^bigquery\.googleapis\.com\/bigquery\/v2\/projects\/([^/]+)\/datasets\/([^/]+)\/tables\/([^/]+)\/insertAll$/,
      ({ path, json, body }) => {
        const table = tables.get(path.join('.'))
        if (!table) return refusal(404, `Not found: Table ${path.join('.')}`)
        const insertErrors = (json().rows as { json: object }[]).flatMap((row, index) =>
          Object.keys(row.json)
            .filter((name) => !table.columns.includes(name))
            .map((name) => ({
              index,
              errors: [{ reason: 'invalid', location: name, message: `no such field: ${name}.` }],
            })),
        )
        if (insertErrors.length > 0) return { insertErrors }
        table.requests.push(body.toString())
        return {}
      },
    ],
  ]

  /** Creates `project.dataset.table`. Returns its accepted requests as text, since parsing would round their numbers. */
  function table(id: string, columns: string[]) {
    tables.set(id, { columns, requests: [] })
    return tables.get(id)!.requests
  }
  return { routes, table }
}
