import { probes } from '@/lib/server/probes'

export const GET = (): Response => probes['/healthz']()
