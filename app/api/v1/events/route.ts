import { api } from '@/lib/http/api'
import { eventStream } from '@/lib/http/event-stream'

export const GET = api(({ app, request, endsAt }) => eventStream(app, request, endsAt))
