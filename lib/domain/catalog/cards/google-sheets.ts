import type { Card } from '@/lib/domain/catalog/card'
import type { Config } from '@/lib/domain/connector/config'
import { kameletSink, kameletSource, uriPart, withRules } from './camel-classes'
import { fixed, inSection, interval, JSON_CONVERTER, TASKS, TOPIC_TO_WRITE, TOPICS_TO_READ, TRANSFORMS } from './common'
import { choiceField, numberField, textField } from './fields'
import { USER_PART, userLogin } from './google-login'

const SPREADSHEET = {
  ...uriPart('spreadsheetId', 'Spreadsheet ID', '1aBcD…', 'The part of its address between /d/ and /edit.'),
  pattern: { regex: '^[\\w-]+$', message: 'Use the ID alone, not the whole address.' },
}
const RANGE = textField('range', 'Range', { required: 'form', placeholder: 'Orders!A1:D' })

export const SHEETS_RENDER_KEY = 'camel.component.google-sheets-stream.valueRenderOption'

export const sheetsSource: Card = {
  id: 'google-sheets-source',
  title: 'Google Sheets source',
  summary: 'Read the rows of a spreadsheet into Kafka, once or at a steady interval.',
  family: 'Google',
  direction: 'source',
  keywords: ['spreadsheet', 'workspace', 'camel'],
  fields: [
    ...inSection(
      'Read from',
      SPREADSHEET,
      {
        ...RANGE,
        // Camel splits its ranges at every comma.
        pattern: {
          regex: "^([^']|'[^',]*')*$",
          message: "Close each quote. Camel cannot take a comma in a sheet's name: use a named range for that sheet.",
        },
      },
      numberField('repeatCount', 'Number of reads', {
        min: 0,
        required: 'form',
        help: 'The connector cannot tell which rows are new, so every read writes the whole range again. 1 reads it once at each start, and misses later changes. 0 reads it at every interval, without end.',
      }),
      interval('delay'),
    ),
    ...userLogin('spreadsheets.readonly'),
    TOPIC_TO_WRITE,
    choiceField('splitResults', 'One record for', {
      initial: 'true',
      choices: [
        { value: 'true', label: 'Each row' },
        { value: 'false', label: 'The whole range' },
      ],
    }),
    choiceField('render', 'Cells', {
      initial: 'UNFORMATTED_VALUE',
      help: 'An exact date is a number of days since 30 December 1899.',
      choices: [
        { value: 'UNFORMATTED_VALUE', label: 'Exact values' },
        { value: 'FORMATTED_VALUE', label: 'Text as displayed, with numbers rounded' },
      ],
    }),
  ],
  bindings: [
    withRules(
      kameletSource('google-sheets-source', USER_PART, {
        fields: ['spreadsheetId', 'range', 'delay', 'splitResults', 'repeatCount'],
        overrides: { applicationName: { required: 'form' } },
        notes: ["A row is a JSON array. If Google refuses a read, the connector still runs: see the worker's log."],
      }),
      { key: SHEETS_RENDER_KEY, field: 'render' },
    ),
  ],
}

export const SHEETS_SINK_FAULT =
  'This plugin fails at its first record in release 4.18.0. Where it does run, a missing or null field moves the rest of its row one column to the left. Use the BigQuery sink, and connect the spreadsheet to its table.'

/** Camel takes a record's own `spreadsheetId` for the spreadsheet to write to, so the field is removed on the way. */
export const withoutSpreadsheetId = (alias: string): Config => ({
  'value.converter': JSON_CONVERTER,
  'value.converter.schemas.enable': 'false',
  [`transforms.${alias}.type`]: `${TRANSFORMS}.ReplaceField$Value`,
  [`transforms.${alias}.exclude`]: 'spreadsheetId',
  'camel.sink.marshal': 'jackson',
})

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
      RANGE,
      textField('columnNames', 'Columns', {
        required: 'form',
        placeholder: 'id,customer,amount,currency',
        help: "The names in a record's JSON, in the order of the range's columns.",
      }),
      choiceField('operation', 'Each record', {
        initial: 'append',
        choices: [
          { value: 'append', label: 'Adds a row' },
          { value: 'update', label: 'Overwrites the range' },
        ],
      }),
    ),
    ...userLogin('spreadsheets'),
    choiceField('valueInputOption', 'Store values', {
      initial: 'RAW',
      help: 'A typed value that starts with "=" runs as a formula.',
      choices: [
        { value: 'RAW', label: 'As they are' },
        { value: 'USER_ENTERED', label: 'As if typed' },
      ],
    }),
    TASKS,
  ],
  bindings: [
    {
      ...withRules(
        kameletSink('google-sheets-sink', USER_PART, {
          fields: ['spreadsheetId', 'range', 'columnNames', 'operation', 'valueInputOption'],
          overrides: { applicationName: { required: 'form' } },
          notes: ["Each record is one request, so a busy topic soon meets Google's quota."],
        }),
        { key: 'transforms', items: ['dropSpreadsheetId'] },
        ...fixed(withoutSpreadsheetId('dropSpreadsheetId')),
      ),
      withheld: SHEETS_SINK_FAULT,
    },
  ],
}
