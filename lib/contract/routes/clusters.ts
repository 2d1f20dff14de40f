import { z } from 'zod'
import { listOf, model, text, texts } from '@/lib/contract/models/model'
import { CLUSTER, done, ok, type Routes } from '@/lib/contract/route'
import { clusterSchema } from '@/lib/contract/schemas/cluster'
import { flowConnectorSchema, flowSchema } from '@/lib/contract/schemas/flow'

const cluster = model('Cluster', 'A Kafka Connect cluster.', clusterSchema, {
  review: "An engineer's change waits for a reviewer.",
  condition: "`halted`: another Kafka cluster is behind Connect's URL, and an admin has to accept it.",
  message: 'What is wrong, unless all is well.',
})

model(
  'FlowConnector',
  'A connector with its topics. A topic is a name or, where none fits yet, a pattern.',
  flowConnectorSchema,
  {
    neighbour: 'Included only because it shares a topic with those that were asked for.',
    moreTopics: 'How many of its topics are left out.',
  },
)

const flowQuery = z
  .object({ team: z.string().optional(), connector: z.string().optional() })
  .refine(({ team, connector }) => (team === undefined) !== (connector === undefined), {
    path: ['team'],
    error: 'Give either team or connector.',
  })

export const clusterRoutes = {
  listClusters: {
    method: 'GET',
    path: '/api/v1/clusters',
    summary: 'List the Connect clusters',
    who: 'anyone',
    answers: ok('Each cluster with its condition.', listOf(cluster)),
  },
  acceptCluster: {
    method: 'POST',
    path: `${CLUSTER}/accept`,
    summary: 'Accept another Kafka cluster behind Connect',
    who: 'admin',
    answers: done('The worker goes on.'),
    problems: { 409: 'The cluster is not halted.' },
  },
  listTopics: {
    method: 'GET',
    path: `${CLUSTER}/topics`,
    summary: 'Search topic names',
    details: "Kafka's own topics and Patchbay's are left out.",
    who: 'anyone',
    query: z.object({ q: z.string().optional(), kafka: z.string().optional() }),
    notes: { q: 'Part of a name.', kafka: "An alias in `kafkaClusters`, in place of Connect's own Kafka cluster." },
    example: { query: { q: 'payments.' } },
    answers: ok('Up to 200 names, and how many match.', listOf(text).extend({ total: z.int() })),
  },
  getFlow: {
    method: 'GET',
    path: `${CLUSTER}/flow`,
    summary: 'Read the flow of a team or a connector',
    details: 'Give either `team` or `connector`.',
    who: 'anyone',
    query: flowQuery,
    notes: { team: 'Empty selects the connectors of no team.', connector: "A connector's name." },
    example: { query: { team: 'payments' } },
    answers: ok('The connectors with their neighbours, and `notes` on what is left out.', flowSchema),
  },
  listKafkaClusters: {
    method: 'GET',
    path: '/api/v1/kafka-clusters',
    summary: 'List the Kafka clusters that the settings name',
    who: 'anyone',
    answers: ok('Each alias with its brokers.', listOf(z.object({ alias: text, brokers: texts }))),
  },
} as const satisfies Routes
