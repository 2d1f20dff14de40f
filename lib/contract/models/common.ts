import { z } from 'zod'
import { resultSchema } from '@/lib/contract/schemas/adoption'
import { selectionSchema } from '@/lib/contract/schemas/selection'
import { fieldErrorSchema, validationSchema } from '@/lib/contract/schemas/validation'
import { configSchema } from '@/lib/domain/connector/config'
import { changeSchema } from '@/lib/domain/connector/view'
import { fixSchema, violationSchema } from '@/lib/domain/connector/violation'
import { listOf, model, text } from './model'

model(
  'Config',
  'The flat map of strings that Kafka Connect takes, with at most 2,000 keys and 256 KiB. In a field named `config`, numbers and booleans become strings exactly as written.',
  configSchema,
)
model('Fix', 'A value for the key that cures what is wrong with it, where the cure is mechanical.', fixSchema, {
  label: 'What it does, in a few words.',
  value: "The key's whole new value.",
  also: 'Further keys to set with it or, for null, to remove.',
})
model('FieldError', 'What is wrong with one field or config key.', fieldErrorSchema)
model('Violation', 'A key that breaks a rule of policy.', violationSchema, { message: 'What would pass.' })
model('Selection', "Connectors by name, or all that match the registry's filters.", selectionSchema)

export const changes = z.array(
  model('Change', 'One key that differs. A changed secret goes from `[hidden]` to `[hidden]`.', changeSchema, {
    before: 'Null if the key was not there.',
    after: 'Null if the key goes.',
  }),
)

export const problem = model(
  'Problem',
  'An RFC 9457 problem document.',
  z.object({
    type: text,
    title: text,
    status: z.int(),
    code: text,
    detail: text,
    errors: z.array(fieldErrorSchema).optional(),
    reason: text.optional(),
  }),
  {
    code: 'A stable word for the kind of error, such as `stale` or `invalid`.',
    detail: 'The cause, fit to show to a person.',
    errors: 'Given where fields are at fault.',
    reason: '`not-attempted` on a 503 says that nothing was changed. After any other 503, a write may have happened.',
  },
)

export const VALIDATION_NOTES = {
  warnings: 'These do not stop a save.',
  hints: 'What Connect says of a key, given the rest of the config.',
  checkedByConnect: "False while Connect is away: the config was checked against the plugin's definition only.",
  needsReview: 'A save would become a request, and wait for a reviewer.',
  changes: 'From the stored config to what would be saved.',
}
export const validation = model('Validation', 'What a save would say.', validationSchema, VALIDATION_NOTES)

export const RESULT_NOTES = {
  outcome: "`ready` is a dry run's `done`. `unknown`: the write was not confirmed in time.",
}
export const results = listOf(model('Result', 'What became of one connector among many.', resultSchema, RESULT_NOTES))

export const COUNTS = 'For each filter, how many each of its values would show, given the other filters.'
