import type { Serving } from './process'

export type Probed = Pick<Serving, 'ready' | 'stopping' | 'metrics'>

const text = (body: string, status = 200, type = 'text/plain; charset=utf-8'): Response =>
  new Response(body, { status, headers: { 'Content-Type': type, 'Cache-Control': 'no-store' } })

/** The routes that need no sign-in, which a worker-only process serves too. */
export const probes = {
  '/healthz': (): Response => text('ok\n'),
  '/readyz': ({ ready, stopping }: Probed): Response =>
    stopping.aborted ? text('stopping\n', 503) : ready ? text('ok\n') : text('replaying\n', 503),
  '/metrics': async ({ metrics }: Probed): Promise<Response> => text(await metrics.metrics(), 200, metrics.contentType),
}
