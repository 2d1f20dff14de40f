import { probes } from '@/lib/server/probes'
import { serving } from '@/lib/server/process'

export const GET = (): Response => probes['/readyz'](serving())
