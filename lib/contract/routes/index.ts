import type { Routes } from '@/lib/contract/route'
import { accessRoutes } from './access'
import { adoptionRoutes } from './adoption'
import { catalogRoutes } from './catalog'
import { clusterRoutes } from './clusters'
import { connectorRoutes } from './connectors'
import { deadLetterRoutes } from './dead-letters'
import { historyRoutes } from './history'
import { offsetRoutes } from './offsets'
import { operatingRoutes } from './operating'
import { recordRoutes } from './records'
import { reviewRoutes } from './review'
import { runRoutes } from './runs'
import { secretRoutes } from './secrets'
import { serviceRoutes } from './service'
import { trafficRoutes } from './traffic'

/** The sections of the API reference, in order. */
export const TAGS: { name: string; description: string; routes: Routes }[] = [
  { name: 'Connectors', description: 'Read, save and delete the connectors of the registry.', routes: connectorRoutes },
  {
    name: 'Operating',
    description: 'Pause, resume, stop and restart connectors, and settle drift.',
    routes: operatingRoutes,
  },
  { name: 'Traffic', description: "Whether a connector's records move.", routes: trafficRoutes },
  {
    name: 'Offsets',
    description: 'Partitions and offsets are JSON in a string, so that no client rounds a 64-bit number.',
    routes: offsetRoutes,
  },
  { name: 'Records', description: "What a connector's topics hold.", routes: recordRoutes },
  { name: 'Dead letters', description: 'The records that a sink failed on.', routes: deadLetterRoutes },
  {
    name: 'Runs',
    description: 'Try a config, set a record aside, resend dead letters, and add a table.',
    routes: runRoutes,
  },
  { name: 'History', description: 'The audit trail, revisions, rollback and restore.', routes: historyRoutes },
  {
    name: 'Review',
    description: 'Change requests, promotion between clusters, and outside writes that wait.',
    routes: reviewRoutes,
  },
  {
    name: 'Adoption',
    description: 'Bring connectors under management, move them between teams, and let them go.',
    routes: adoptionRoutes,
  },
  {
    name: 'Secrets',
    description: 'Rotate referenced secrets, and the keys that seal literal ones.',
    routes: secretRoutes,
  },
  { name: 'Catalog', description: 'What can be connected on a cluster.', routes: catalogRoutes },
  {
    name: 'Clusters',
    description: 'Connect clusters, their topics, and how data flows through them.',
    routes: clusterRoutes,
  },
  { name: 'Access', description: 'Who is calling, and what they may do.', routes: accessRoutes },
  {
    name: 'Service',
    description: 'The probes, which a worker-only process serves too, the doctor, and this document.',
    routes: serviceRoutes,
  },
]
