import pLimit from 'p-limit'
import { GroupLeadership } from '@/prisma-free-state/leader/leadership'
import type { StoreOptions } from '@/prisma-free-state/options'
import { spreadAssigner } from './assignor'
import { Lane, type LaneContext } from './partition-worker'
import type { Relay, RelayOptions } from './types'

const LANES_AT_ONCE = 4

/** A lane for each partition that the group has ever given this process. A lane rests while it is not assigned. */
export class GroupRelay implements Relay {
  private readonly group: GroupLeadership
  private readonly lanes = new Map<number, Lane>()
  private readonly unsubscribe: () => void

  constructor(options: StoreOptions, relay: RelayOptions) {
    this.group = new GroupLeadership(options, relay.groupId, [relay.input], spreadAssigner)
    const assigned = (): number[] => this.group.partitionsOf(relay.input)
    const context: LaneContext = {
      options,
      relay,
      turn: pLimit(LANES_AT_ONCE),
      assigned: (partition) => assigned().includes(partition),
    }
    this.unsubscribe = this.group.subscribe(() => {
      const partitions = assigned()
      options.log.info({ topic: relay.input, partitions }, 'The assigned partitions changed')
      for (const each of partitions) if (!this.lanes.has(each)) this.lanes.set(each, new Lane(context, each))
      for (const lane of this.lanes.values()) lane.review()
    })
  }

  get restarts(): number {
    return [...this.lanes.values()].reduce((sum, lane) => sum + lane.restarts, 0)
  }

  positions(): ReturnType<Relay['positions']> {
    return [...this.lanes.values()].flatMap(({ partition, position }) => (position ? [{ partition, ...position }] : []))
  }

  async stop(): Promise<void> {
    this.unsubscribe()
    await Promise.all([...this.lanes.values()].map((lane) => lane.stop()))
    await this.group.stop()
  }
}
