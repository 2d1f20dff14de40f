import { unique } from '@/e2e/support/names'
import { refusal, type Route } from './rest'

const HOST = 'storage.googleapis.com'
const at = (path: string) => new RegExp(`^${HOST}${path}$`)
const OBJECT = '/b/([^/]+)/o/([^/]+)'

/** Cloud Storage's JSON API: list, download, resumable upload, copy and delete. */
export function storageStandIn() {
  const buckets = new Map<string, Map<string, Buffer>>()
  const uploads = new Map<string, { bucket: string; name: string }>()
  const objects = (bucket: string) => buckets.get(bucket)!
  const describe = (bucket: string, name: string) => ({
    bucket,
    name,
    generation: '1',
    size: String(objects(bucket).get(name)!.length),
    timeCreated: '2026-01-01T00:00:00Z',
    updated: '2026-01-01T00:00:00Z',
  })
  const missing = () => refusal(404, 'No such object or bucket.')

  const routes: Route[] = [
    ['GET', at('/storage/v1/b/([^/]+)'), ({ path: [name] }) => (buckets.has(name!) ? { name } : missing())],
    [
      'GET',
      at('/storage/v1/b/([^/]+)/o'),
      ({ path: [bucket], query }) => ({
        items: [...objects(bucket!).keys()]
          .filter((name) => name.startsWith(query.get('prefix') ?? ''))
          .map((name) => describe(bucket!, name)),
      }),
    ],
    [
      'GET',
      at(`/download/storage/v1${OBJECT}`),
      ({ path: [bucket, name] }) => objects(bucket!).get(name!) ?? missing(),
    ],
    [
      'DELETE',
      at(`/storage/v1${OBJECT}`),
      ({ path: [bucket, name] }) => (objects(bucket!).delete(name!) ? new Response(null, { status: 204 }) : missing()),
    ],
    [
      'POST',
      at(`/storage/v1${OBJECT}/rewriteTo${OBJECT}`),
      ({ path: [bucket, name, toBucket, toName] }) => {
        const content = objects(bucket!).get(name!)
        if (!content || !buckets.has(toBucket!)) return missing()
        objects(toBucket!).set(toName!, content)
        const resource = describe(toBucket!, toName!)
        return { done: true, objectSize: resource.size, totalBytesRewritten: resource.size, resource }
      },
    ],
    [
      'POST',
      at('/upload/storage/v1/b/([^/]+)/o'),
      ({ path: [bucket], json }) => {
        const id = unique('upload')
        uploads.set(id, { bucket: bucket!, name: json().name })
        const location = `https://${HOST}/upload/storage/v1/b/${bucket}/o?uploadType=resumable&upload_id=${id}`
        return new Response(null, { headers: { location } })
      },
    ],
    [
      'PUT',
      at('/upload/storage/v1/b/[^/]+/o'),
      ({ query, body }) => {
        const { bucket, name } = uploads.get(query.get('upload_id')!)!
        objects(bucket).set(name, body)
        return describe(bucket, name)
      },
    ],
  ]

  /** A new, empty bucket. */
  function bucket() {
    const name = unique('bucket')
    buckets.set(name, new Map())
    return { name, objects: objects(name) }
  }
  return { routes, bucket }
}
