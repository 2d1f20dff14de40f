import type { Settings } from '@/lib/adapters/settings/schema'
import { isLoopback } from '@/lib/base/loopback'

export interface Address {
  host: string
  port: number
}

/** Where to listen. A `url` on loopback is served there alone, unless `listen` says otherwise. */
export function addressOf(settings: Pick<Settings, 'url' | 'listen'>, port?: number): Address {
  const url = new URL(settings.url)
  const own = url.hostname === 'localhost' ? '127.0.0.1' : url.hostname.replace(/^\[|\]$/g, '')
  return {
    host: settings.listen ?? (isLoopback(url.hostname) ? own : '0.0.0.0'),
    port: port ?? (Number(url.port) || 3000),
  }
}
