import { serveApi } from '@/lib/entry/http/api'

export {
  serveApi as DELETE,
  serveApi as GET,
  serveApi as OPTIONS,
  serveApi as PATCH,
  serveApi as POST,
  serveApi as PUT,
}
