import { z } from 'zod'
import { listOf, model, text } from '@/lib/contract/models/model'
import { ok, type RouteResponse, type Routes } from '@/lib/contract/route'
import { checkupSchema, findingSchema } from '@/lib/contract/schemas/checkup'

const plain = (means: string): RouteResponse => ({ means, other: { 'text/plain': text } })

const finding = model('DoctorFinding', 'The outcome of one check.', findingSchema, {
  check: 'A fixed name, such as `cleanup-policy`.',
  subject: 'What was checked, such as `Topic patchbay.status`.',
  risk: 'What could happen. Every warning and danger has it, and a `cure`.',
  command: 'The cure as a command, where there is one.',
})

const checkup = model('Checkup', "The doctor's findings, dangers first.", checkupSchema, {
  level: 'That of the worst finding.',
})

export const serviceRoutes = {
  getHealth: {
    method: 'GET',
    path: '/healthz',
    summary: 'Check that the process is alive',
    who: 'public',
    answers: { 200: plain('It is.') },
  },
  getReadiness: {
    method: 'GET',
    path: '/readyz',
    summary: 'Check that the replay is complete',
    who: 'public',
    answers: { 200: plain('It is.'), 503: plain('The process is replaying or stopping.') },
  },
  getMetrics: {
    method: 'GET',
    path: '/metrics',
    summary: 'Read the metrics',
    who: 'public',
    answers: { 200: plain("Prometheus's text format.") },
  },
  examine: {
    method: 'GET',
    path: '/api/v1/doctor',
    summary: "Run the doctor's checks",
    details: 'It changes nothing, and can take some seconds. Calls made meanwhile share the examination.',
    who: 'admin',
    answers: ok('The findings, whatever their level.', checkup),
  },
  listIncidents: {
    method: 'GET',
    path: '/api/v1/incidents',
    summary: 'List the incidents',
    details:
      'The faults that this process has found by itself, which it checks for every 10 s. Only admins get `command`.',
    who: 'anyone',
    answers: ok('Those that last, dangers first.', listOf(finding)),
  },
  getOpenApi: {
    method: 'GET',
    path: '/api/v1/openapi.json',
    summary: 'Download the OpenAPI document',
    who: 'public',
    answers: ok('OpenAPI 3.1.', z.looseObject({ openapi: text })),
  },
} as const satisfies Routes
