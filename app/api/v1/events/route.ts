import { api } from '@/lib/entry/http/api'
import { eventStream } from '@/lib/entry/http/event-stream'

export const GET = api((call) => eventStream(call.app, call.request, call))
