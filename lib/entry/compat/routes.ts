import { CompatError } from './errors'
import { alterOffsets, readOffsets, resetOffsets } from './offsets'
import { changeState, clearTopics, restart, restartTask } from './operate'
import { listInstalled, readDefinitions, readHealth, readRoot } from './plugins'
import { listAll, readConnector, readConnectorConfig, readStatus, readTaskStatus, readTopics } from './read'
import type { CompatRequest } from './request'
import { listTasks } from './tasks'
import { validate } from './validate'
import { create, patchConfig, putConfig, remove } from './write'

type Handler = (call: CompatRequest) => Response | Promise<Response>

const ROOT = '/connect/[cluster]'
const CONNECTOR = `${ROOT}/connectors/[name]`
const PLUGINS = `${ROOT}/connector-plugins`

export const CONNECT_ROUTES: Record<string, Record<string, Handler>> = {
  [ROOT]: { GET: readRoot },
  [`${ROOT}/health`]: { GET: readHealth },
  [`${ROOT}/connectors`]: { GET: listAll, POST: create },
  [CONNECTOR]: { GET: readConnector, DELETE: remove },
  [`${CONNECTOR}/config`]: { GET: readConnectorConfig, PUT: putConfig, PATCH: patchConfig },
  [`${CONNECTOR}/status`]: { GET: readStatus },
  [`${CONNECTOR}/tasks`]: { GET: listTasks },
  [`${CONNECTOR}/tasks/[task]/status`]: { GET: readTaskStatus },
  [`${CONNECTOR}/tasks/[task]/restart`]: { POST: restartTask },
  [`${CONNECTOR}/topics`]: { GET: readTopics },
  [`${CONNECTOR}/topics/reset`]: { PUT: clearTopics },
  [`${CONNECTOR}/pause`]: { PUT: (call) => changeState(call, 'paused') },
  [`${CONNECTOR}/resume`]: { PUT: (call) => changeState(call, 'running') },
  [`${CONNECTOR}/stop`]: { PUT: (call) => changeState(call, 'stopped') },
  [`${CONNECTOR}/restart`]: { POST: restart },
  [`${CONNECTOR}/offsets`]: { GET: readOffsets, PATCH: alterOffsets, DELETE: resetOffsets },
  [PLUGINS]: { GET: listInstalled },
  [`${PLUGINS}/[plugin]/config`]: { GET: readDefinitions },
  [`${PLUGINS}/[plugin]/config/validate`]: { PUT: validate },
}

const MATCHERS = Object.entries(CONNECT_ROUTES).map(([path, methods]) => {
  const source = path.replace(/\[(\w+)\]/g, (_, param) => `(?<${param}>${param === 'task' ? '-?\\d+' : '[^/]+'})`)
  return { pattern: new RegExp(`^${source}/?$`), methods }
})

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment)
  } catch {
    throw new CompatError(400, 'The path is not percent-encoded UTF-8.')
  }
}

export function findRoute(method: string, path: string): { handle: Handler; params: Partial<Record<string, string>> } {
  const found = MATCHERS.find(({ pattern }) => pattern.test(path))
  if (!found) throw new CompatError(404, 'HTTP 404 Not Found')
  const handle = found.methods[method]
  if (!handle)
    throw new CompatError(405, 'HTTP 405 Method Not Allowed', { Allow: Object.keys(found.methods).join(', ') })
  const given = Object.entries(found.pattern.exec(path)!.groups!)
  return { handle, params: Object.fromEntries(given.map(([param, segment]) => [param, decode(segment)])) }
}
