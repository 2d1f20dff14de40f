import { freePort } from '@/e2e/support/ports'
import { startTcpProxy } from '@/e2e/support/tcp-proxy'

/** One process's way to one port. Outages may overlap: it works again when the last has ended. */
export async function startLink(targetPort: number) {
  const proxy = await startTcpProxy(targetPort, await freePort())
  let outages = 0
  return {
    ...proxy,
    targetPort,
    /** Resets its connections, or silently drops their bytes. Gives the function that ends this outage. */
    sever(silently: boolean) {
      if (outages++ === 0) proxy[silently ? 'hang' : 'cut']()
      return () => void (--outages === 0 && proxy.restore())
    },
  }
}

export type Link = Awaited<ReturnType<typeof startLink>>
