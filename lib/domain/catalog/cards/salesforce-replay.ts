import type { CardField, ChoiceMatcher, Rule } from '@/lib/domain/catalog/card'
import { choiceField, numberField } from './fields'

/** Camel stores no position, so a source can only miss events at a start or repeat them. The default repeats. */
export const REPLAY_FIELDS: CardField[] = [
  choiceField('start', 'At each start, read', {
    section: 'Listen to',
    initial: 'retained',
    required: 'form',
    choices: [
      {
        value: 'retained',
        label: 'All that Salesforce still keeps',
        help: "Nothing is missed unless the connector is down for longer than Salesforce keeps events: one day for a PushTopic, up to three for the others. Every restart writes those events again, and they count against the org's daily allowance again.",
      },
      {
        value: 'new',
        label: 'Only new events',
        help: 'A restart repeats nothing, but events sent while the connector is stopped, failed or restarting are lost.',
      },
      {
        value: 'replay-id',
        label: 'All after a replay ID',
        help: 'Every restart begins at this event again. Change it before Salesforce drops the event.',
      },
    ],
  }),
  numberField('replayId', 'Replay ID', {
    section: 'Listen to',
    min: 0,
    required: 'form',
    when: { start: ['replay-id'] },
  }),
]

export const replayRules = (key: string): Rule[] => [
  { key, value: '-2', when: { start: ['retained'] } },
  { key, value: '-1', when: { start: ['new'] } },
  { key, field: 'replayId' },
]

export const replayClues = (key: string): ChoiceMatcher[] => [
  { value: 'retained', key, pattern: '^\\s*-2\\s*$' },
  { value: 'replay-id', key, pattern: '^\\s*[^-\\s]' },
  { value: 'new' },
]
