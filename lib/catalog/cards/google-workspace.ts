import type { Card } from '@/lib/catalog/card'
import { kameletSink, kameletSource, URI_SAFE, uriPart, type KameletPart } from './camel-classes'
import { afterReading, inSection, interval, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ } from './common'
import { USER_PART, userLogin } from './google-login'

const SPREADSHEET = {
  ...uriPart('spreadsheetId', 'Spreadsheet ID', '1aBcD…', 'The part of its address between /d/ and /edit.'),
  pattern: { regex: '^[\\w-]+$', message: 'Use the ID alone, not the whole address.' },
}
const RANGE = uriPart('range', 'Range', 'Orders!A1:D')

/** These Kamelets insist on an index, which only names their endpoint. */
const INDEX: KameletPart = { rules: [{ key: 'index', value: 'index' }] }

export const sheetsSource: Card = {
  id: 'google-sheets-source',
  title: 'Google Sheets source',
  summary: 'Read the rows of a spreadsheet into Kafka at a steady interval.',
  family: 'Google',
  direction: 'source',
  keywords: ['spreadsheet', 'workspace', 'camel'],
  fields: [
    ...inSection('Read from', SPREADSHEET, { ...RANGE, required: 'form' }, interval('delay')),
    ...userLogin('spreadsheets.readonly'),
    TOPIC_TO_WRITE,
    {
      id: 'splitResults',
      label: 'One record for',
      kind: 'choice',
      initial: 'true',
      choices: [
        { value: 'true', label: 'Each row' },
        { value: 'false', label: 'The whole range' },
      ],
    },
    {
      id: 'repeatCount',
      label: 'Number of polls',
      kind: 'number',
      min: 0,
      help: 'Counted from each start of the task. Empty means no end.',
    },
  ],
  bindings: [
    kameletSource('google-sheets-source', USER_PART, {
      fields: ['spreadsheetId', 'range', 'delay', 'splitResults', 'repeatCount'],
      overrides: { applicationName: { required: 'form' } },
      notes: ['Every poll writes the whole range again, changed or not.'],
    }),
  ],
}

export const sheetsSink: Card = {
  id: 'google-sheets-sink',
  title: 'Google Sheets sink',
  summary: 'Write JSON records as rows of a spreadsheet.',
  family: 'Google',
  direction: 'sink',
  keywords: ['spreadsheet', 'workspace', 'camel'],
  fields: [
    TOPICS_TO_READ,
    ...inSection(
      'Write to',
      SPREADSHEET,
      { ...RANGE, required: 'form' },
      {
        id: 'columnNames',
        label: 'Columns',
        kind: 'text',
        required: 'form',
        placeholder: 'id,customer,amount,currency',
        help: "The names in a record's JSON, in the order of the range's columns.",
      },
      {
        id: 'operation',
        label: 'Each record',
        kind: 'choice',
        initial: 'append',
        choices: [
          { value: 'append', label: 'Adds a row' },
          { value: 'update', label: 'Overwrites the range' },
        ],
      },
    ),
    ...userLogin('spreadsheets'),
    {
      id: 'valueInputOption',
      label: 'Store values',
      kind: 'choice',
      initial: 'RAW',
      help: 'A typed value that starts with "=" runs as a formula.',
      choices: [
        { value: 'RAW', label: 'As they are' },
        { value: 'USER_ENTERED', label: 'As if typed' },
      ],
    },
    TASKS,
  ],
  bindings: [
    kameletSink('google-sheets-sink', USER_PART, {
      fields: ['spreadsheetId', 'range', 'columnNames', 'operation', 'valueInputOption'],
      overrides: { applicationName: { required: 'form' } },
      notes: ["Each record is one request, so a busy topic soon meets Google's quota."],
    }),
  ],
}

export const gmailSource: Card = {
  id: 'google-mail-source',
  title: 'Gmail source',
  summary: 'Bring the messages of a mailbox that match a search into Kafka.',
  family: 'Google',
  direction: 'source',
  keywords: ['email', 'mail', 'inbox', 'workspace', 'camel'],
  fields: [
    ...inSection(
      'Read from',
      {
        id: 'query',
        label: 'Search',
        kind: 'text',
        initial: 'is:unread',
        help: "As in Gmail's search box.",
        pattern: URI_SAFE,
      },
      { ...uriPart('labels', 'Labels', 'INBOX', 'Separate several with commas.'), initial: 'INBOX', required: 'form' },
      afterReading(
        'markAsRead',
        'Leave the message unread',
        'Mark the message as read',
        'A message that still matches the search is read again at every poll.',
      ),
      interval('delay'),
    ),
    ...userLogin('gmail.modify'),
    TOPIC_TO_WRITE,
  ],
  bindings: [
    kameletSource('google-mail-source', USER_PART, INDEX, { fields: ['query', 'labels', 'markAsRead', 'delay'] }),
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
      {
        ...uriPart(
          'calendarId',
          'Calendar ID',
          'primary',
          'From the calendar\'s settings. "primary" is the user\'s own.',
        ),
        initial: 'primary',
      },
      interval('delay'),
    ),
    ...userLogin('calendar.readonly'),
    TOPIC_TO_WRITE,
    { id: 'syncFlow', label: 'Read only what changed since the last poll', kind: 'switch', initial: 'true' },
    {
      id: 'consumeFromNow',
      label: 'Events to read',
      kind: 'choice',
      choices: [
        { value: 'true', label: 'From now on' },
        { value: 'false', label: 'Past ones too' },
      ],
    },
  ],
  bindings: [
    kameletSource('google-calendar-source', USER_PART, INDEX, {
      fields: ['calendarId', 'delay', 'syncFlow', 'consumeFromNow'],
      notes: ['The connector keeps no position, so a restart repeats events.'],
    }),
  ],
}
