import { z } from 'zod'
import { listOf, model } from '@/lib/contract/models/model'
import { ok, type Routes } from '@/lib/contract/route'
import { keyUseSchema, resealedSchema, restartsSchema, secretReferenceSchema } from '@/lib/contract/schemas/rotation'

const BARE = 'Without its `${` and `}`.'

const reference = model('SecretReference', 'A config-provider reference, and who uses it.', secretReferenceSchema, {
  reference: BARE,
  connectors: '`refusal` says why the caller may not restart one.',
})

const keyUse = model('KeyUse', 'How many records of each kind hold a value that one key seals.', keyUseSchema, {
  role: '`missing`: it is not in the settings, so what it seals does not open.',
  worker: 'Claims and traces, which the worker reseals by itself.',
})

export const secretRoutes = {
  listReferences: {
    method: 'GET',
    path: '/api/v1/secrets/references',
    summary: 'List secret references and their connectors',
    who: 'anyone',
    query: z.object({ q: z.string().optional() }),
    notes: { q: 'Text to search for.' },
    answers: ok('The references.', listOf(reference)),
  },
  restartReferenceUsers: {
    method: 'POST',
    path: '/api/v1/secrets/restart',
    summary: 'Restart the connectors that use a reference',
    who: 'operator',
    body: z.strictObject({ reference: z.string() }),
    notes: { reference: BARE },
    example: { body: { reference: 'file:/secrets/payments/db.properties:password' } },
    answers: ok('For each, null or why it was not restarted. With `unconfirmed`, it may have been.', restartsSchema),
    problems: { 403: 'The caller may restart none of them.', 404: 'No connector uses the reference.' },
  },
  listKeys: {
    method: 'GET',
    path: '/api/v1/secrets/keys',
    summary: 'Count what each key seals',
    who: 'admin',
    answers: ok('The keys.', listOf(keyUse)),
  },
  reseal: {
    method: 'POST',
    path: '/api/v1/secrets/reseal',
    summary: 'Seal everything with the current key',
    who: 'admin',
    answers: ok('How many records were resealed, and which were skipped.', resealedSchema),
  },
} as const satisfies Routes
