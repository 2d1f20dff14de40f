import { expect, test } from 'vitest'
import { apiDocument } from '@/lib/contract/openapi/document'
import { curlOf } from './curl'
import { matchingOperations, schemasOf } from './operations'

const document = apiDocument('https://patchbay.example')
const curl = (id: string) =>
  curlOf(
    matchingOperations(document).find(({ operationId }) => operationId === id),
    'https://patchbay.example',
  )

test('a search keeps the operations that have all its words, and the schemas that those lead to', () => {
  const entries = matchingOperations(document, 'GET /requests/{id}')
  expect(entries.map(({ operationId }) => operationId)).toEqual(['getRequest'])
  const names = schemasOf(document, entries).map(([name]) => name)
  expect(names).toEqual(['Change', 'ChangeRequest', 'Config', 'FieldError', 'Fix', 'Problem', 'Violation'])
})

test('an example fills in the path and the required query, and has a token only where one is needed', () => {
  expect(curl('compareRevisions')).toBe(
    `curl 'https://patchbay.example/api/v1/clusters/dev/connectors/ticks/diff?from=FROM&to=TO' \\\n  -H "Authorization: Bearer $TOKEN"`,
  )
  expect(curl('getHealth')).toBe("curl 'https://patchbay.example/healthz'")
  expect(JSON.parse(/-d '(.*)'$/s.exec(curl('setState'))[1])).toEqual({ state: 'paused' })
})
