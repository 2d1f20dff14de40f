import type { Finding } from '@/lib/contract/schemas/checkup'
import { isAdmin, type Caller } from '@/lib/domain/access/caller'
import type { App } from '@/lib/services/app'

/** Only admins get the commands, which name a broker and the settings file. */
export function listIncidents({ monitor }: App, caller: Caller): Finding[] {
  return isAdmin(caller) ? monitor.incidents : monitor.incidents.map(({ command: _, ...incident }) => incident)
}
