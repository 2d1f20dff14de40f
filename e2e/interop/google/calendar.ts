import { unique } from '@/e2e/support/names'
import { refusal, type Route } from './rest'

/** The Calendar API's list of events, with pages and sync tokens. Each token is a position in the list. */
export function calendarStandIn() {
  const calendars = new Map<string, { events: { id: string; end: { dateTime: string } }[]; polls: number }>()
  const routes: Route[] = [
    [
      'GET',
      /^www\.googleapis\.com\/calendar\/v3\/calendars\/([^/]+)\/events$/,
      ({ path: [id], query }) => {
        const calendar = calendars.get(id!)
        if (!calendar) return refusal(404, `Not Found: ${id}`)
        calendar.polls++
        const from = Number(query.get('pageToken') ?? query.get('syncToken'))
        const to = Math.min(from + Number(query.get('maxResults')), calendar.events.length)
        const after = new Date(query.get('timeMin') ?? 0)
        const items = calendar.events.slice(from, to).filter(({ end }) => new Date(end.dateTime) > after)
        return { items, [to < calendar.events.length ? 'nextPageToken' : 'nextSyncToken']: String(to) }
      },
    ],
  ]

  function calendar(id: string) {
    const state = calendars.set(id, { events: [], polls: 0 }).get(id)!
    /** Adds an event that ends now, and returns its ID. */
    function add(summary: string) {
      const now = new Date().toISOString()
      const event = { id: unique('event'), summary, updated: now, end: { dateTime: now } }
      state.events.push(event)
      return event.id
    }
    return { id, add, polls: () => state.polls }
  }
  return { routes, calendar }
}
