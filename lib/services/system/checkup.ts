import type { Checkup, Finding } from '@/lib/contract/schemas/checkup'
import { requireAdmin } from '@/lib/domain/access/access'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'

export function examineSystem(app: App, caller: Caller): Promise<Checkup> {
  requireAdmin(caller)
  return app.runCheckup()
}

/** Only admins get the commands, which name a broker and the settings file. */
export function listIncidents({ monitor }: App, caller: Caller): Finding[] {
  return isAdmin(caller) ? monitor.incidents : monitor.incidents.map(({ command: _, ...incident }) => incident)
}
