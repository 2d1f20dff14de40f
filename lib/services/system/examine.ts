import type { Checkup } from '@/lib/contract/schemas/checkup'
import { requireAdmin } from '@/lib/domain/access/access'
import type { Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'

export function examineSystem(app: App, caller: Caller): Promise<Checkup> {
  requireAdmin(caller)
  return app.runCheckup()
}
