import type { Card } from '@/lib/domain/catalog/card'
import { kameletSource, keyFromHeader, withRules, type KameletPart } from './camel-classes'
import { inSection, interval, TOPIC_TO_WRITE } from './common'
import { choiceField, switchField, textField } from './fields'
import { USER_PART, userLogin } from './google-login'

/** These Kamelets insist on an index, which only names their endpoint. */
const INDEX: KameletPart = { rules: [{ key: 'index', value: 'index' }] }

export const GMAIL_PAGE_KEY = 'camel.component.google-mail-stream.maxResults'

/** The component's `raw` option is no cure: it never asks Gmail for the raw form, and so gives null for every message. */
export const GMAIL_FAULT =
  "This plugin writes null in place of the text of a message of one part, and of most with attachments. Use the Pub/Sub source with Gmail's push notifications, and fetch the messages that they announce."

export const gmailSource: Card = {
  id: 'google-mail-source',
  title: 'Gmail source',
  summary: 'Write a record for each message that matches a search, with its ID, subject and addresses.',
  family: 'Google',
  direction: 'source',
  keywords: ['email', 'mail', 'inbox', 'workspace', 'camel'],
  fields: [
    ...inSection(
      'Read from',
      textField('query', 'Search', { initial: 'is:unread', help: "As in Gmail's search box." }),
      textField('labels', 'Labels', {
        initial: 'INBOX',
        required: 'form',
        help: 'A message must have them all. Separate them with commas. A label that does not exist is ignored.',
        pattern: {
          regex: '^(?![^]*(\\s,|,\\s))',
          message: 'Remove the spaces around the commas: Camel would take them as part of a label, and ignore it.',
        },
      }),
      choiceField('markAsRead', 'After reading', {
        required: 'form',
        help: 'The connector keeps no position, so neither choice is harmless: it writes every match again at each poll. Marking ends that if the search has is:unread, but changes the mailbox, and a message that someone reads first is missed.',
        choices: [
          { value: 'true', label: 'Mark the message as read' },
          { value: 'false', label: 'Leave it unread, and repeat it' },
        ],
      }),
      interval('delay'),
    ),
    ...userLogin('gmail.modify'),
    TOPIC_TO_WRITE,
  ],
  bindings: [
    {
      ...withRules(
        kameletSource('google-mail-source', USER_PART, INDEX, {
          fields: ['query', 'labels', 'markAsRead', 'delay'],
          notes: [
            "The key is the message's ID, and its subject and addresses are headers.",
            "The value is the text of the message's first part, as a JSON string. It is null for a message of one part, and for most with attachments: fetch those by their ID.",
          ],
        }),
        keyFromHeader('CamelGoogleMailId'),
        // Camel reads only the first page, so by default it never gets past the newest 10. This is Gmail's largest.
        { key: GMAIL_PAGE_KEY, value: '500' },
      ),
      withheld: GMAIL_FAULT,
    },
  ],
}

export const calendarSource: Card = {
  id: 'google-calendar-source',
  title: 'Google Calendar source',
  summary: 'Bring the events of a calendar into Kafka, as JSON.',
  family: 'Google',
  direction: 'source',
  keywords: ['events', 'meetings', 'workspace', 'camel'],
  fields: [
    ...inSection(
      'Read from',
      textField('calendarId', 'Calendar ID', {
        required: 'always',
        help: 'From the calendar\'s settings. "primary" is the user\'s own.',
        initial: 'primary',
      }),
      interval('delay'),
    ),
    ...userLogin('calendar.readonly'),
    TOPIC_TO_WRITE,
    switchField('syncFlow', 'Read only what changed since the last poll', {
      initial: 'true',
      help: 'Without this, every poll repeats the same first page of events.',
    }),
    choiceField('consumeFromNow', 'Events to read', {
      initial: 'false',
      help: 'The connector keeps no position. Each start either repeats all events, or misses those that ended while it was away.',
      choices: [
        { value: 'false', label: 'All, past ones too' },
        { value: 'true', label: 'Those that have not ended' },
      ],
    }),
  ],
  bindings: [
    withRules(
      kameletSource('google-calendar-source', USER_PART, INDEX, {
        fields: ['calendarId', 'delay', 'syncFlow', 'consumeFromNow'],
        notes: [
          "The key is the event's ID, so a compacted topic drops the repeats of a restart.",
          "If Google refuses a read, the connector still runs: see the worker's log.",
        ],
      }),
      keyFromHeader('CamelGoogleCalendarEventId'),
      // Each poll reads one page, which by default has 10 events.
      { key: 'camel.component.google-calendar-stream.maxResults', value: '250' },
    ),
  ],
}
