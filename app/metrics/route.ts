import { probes } from '@/lib/entry/server/probes'
import { serving } from '@/lib/entry/server/process'

export const GET = (): Promise<Response> => probes['/metrics'](serving())
