import { accessHandlers } from './access'
import { adoptionHandlers } from './adoption'
import { catalogHandlers } from './catalog'
import { clusterHandlers } from './clusters'
import { connectorHandlers } from './connectors'
import { deadLetterHandlers } from './dead-letters'
import { historyHandlers } from './history'
import { offsetHandlers } from './offsets'
import { operatingHandlers } from './operating'
import { recordHandlers } from './records'
import { reviewHandlers } from './review'
import { runHandlers } from './runs'
import { secretHandlers } from './secrets'
import { serviceHandlers } from './service'
import { trafficHandlers } from './traffic'

/** Every handler, by the id of its route. */
export const HANDLERS: Record<string, unknown> = {
  ...accessHandlers,
  ...adoptionHandlers,
  ...catalogHandlers,
  ...clusterHandlers,
  ...connectorHandlers,
  ...deadLetterHandlers,
  ...historyHandlers,
  ...offsetHandlers,
  ...operatingHandlers,
  ...recordHandlers,
  ...reviewHandlers,
  ...runHandlers,
  ...secretHandlers,
  ...serviceHandlers,
  ...trafficHandlers,
}
