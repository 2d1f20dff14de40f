import { requireAdmin } from '@/lib/connector/access'
import type { Caller } from '@/lib/connector/caller'
import type { Checkup } from '@/lib/connector/checkup'
import type { App } from './app'

export function examineSystem(app: App, caller: Caller): Promise<Checkup> {
  requireAdmin(caller)
  return app.examine()
}
