import { z } from 'zod'
import { text } from '@/lib/openapi/model'
import { ok, type Answer, type Tag } from '@/lib/openapi/operation'

const plain = (means: string): Answer => ({ means, other: { 'text/plain': text } })

export const service: Tag = {
  name: 'Service',
  description: 'The probes, which a worker-only process serves too, and this document.',
  operations: {
    'GET /healthz': {
      id: 'getHealth',
      summary: 'Check that the process is alive',
      who: 'public',
      answers: { 200: plain('It is.') },
    },
    'GET /readyz': {
      id: 'getReadiness',
      summary: 'Check that the replay is complete',
      who: 'public',
      answers: { 200: plain('It is.'), 503: plain('The process is replaying or stopping.') },
    },
    'GET /metrics': {
      id: 'getMetrics',
      summary: 'Read the metrics',
      who: 'public',
      answers: { 200: plain("Prometheus's text format.") },
    },
    'GET /api/v1/openapi.json': {
      id: 'getOpenApi',
      summary: 'Download the OpenAPI document',
      who: 'public',
      answers: ok('OpenAPI 3.1.', z.looseObject({ openapi: text })),
    },
  },
}
