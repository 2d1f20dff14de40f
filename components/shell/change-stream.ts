import { z } from 'zod'
import { callApi } from '@/components/ui/call-api'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { connectorRoutes } from '@/lib/contract/routes/connectors'

const changeSchema = z.object({ connectors: z.array(z.object({ cluster: z.string(), name: z.string() })) })

/** The connectors that changed, or `all` when anything may have, a cluster's condition included. */
export type Changed = z.infer<typeof changeSchema>['connectors'] | 'all'
export type StreamStatus = 'connecting' | 'live' | 'lost' | 'signed-out'

const RETRY_MS = 2000

/**
 * Follows the server's changes until the returned function is called. A hidden tab lets go of its stream, since a
 * browser opens only six connections to one host. Every new stream starts with `all`, to catch up.
 */
export function followChanges(
  onChange: (changed: Changed) => void,
  onStatus: (status: StreamStatus) => void,
): () => void {
  let source: EventSource | undefined
  let retry: ReturnType<typeof setTimeout> | undefined

  function close(): void {
    clearTimeout(retry)
    source?.close()
    source = undefined
  }

  function open(): void {
    close()
    if (document.hidden) return
    const opened = (source = new EventSource(connectorRoutes.streamChanges.path))
    let wasLive = false
    opened.addEventListener('open', () => {
      wasLive = true
      onStatus('live')
      onChange('all')
    })
    opened.addEventListener('change', (event: MessageEvent<string>) => {
      onChange(changeSchema.safeParse(JSON.parse(event.data)).data?.connectors ?? 'all')
    })
    // EventSource gives up for good on an HTTP error, and never says which it was.
    opened.addEventListener('error', async () => {
      opened.close()
      if (wasLive) onStatus('connecting')
      const probe = await callApi(clusterRoutes.listClusters, {}, AbortSignal.timeout(RETRY_MS))
      if (source !== opened) return
      onStatus(!probe.ok && probe.problem.status === 401 ? 'signed-out' : 'lost')
      retry = setTimeout(open, RETRY_MS * (1 + Math.random()))
    })
  }

  open()
  document.addEventListener('visibilitychange', open)
  return () => {
    document.removeEventListener('visibilitychange', open)
    close()
  }
}
