import { api } from '@/lib/http/api'
import { eventStream } from '@/lib/http/event-stream'

export const GET = api((call) => eventStream(call.app, call.request, call))
