import { probes } from '@/lib/entry/server/probes'

export const GET = (): Response => probes['/healthz']()
