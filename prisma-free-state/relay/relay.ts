import pLimit from 'p-limit'
import { GroupLeadership } from '@/prisma-free-state/leader/leadership'
import type { StoreOptions } from '@/prisma-free-state/options'
import { spreadAssignor } from './assignor'
import { PartitionWorker, type WorkerContext } from './partition-worker'
import type { Relay, RelayOptions } from './types'

const PARTITIONS_AT_ONCE = 4

/** Keeps a worker for each partition that the group has ever given this process. It idles while it is not assigned. */
export class GroupRelay implements Relay {
  private readonly group: GroupLeadership
  private readonly workers = new Map<number, PartitionWorker>()
  private readonly unsubscribe: () => void

  constructor(options: StoreOptions, relay: RelayOptions) {
    this.group = new GroupLeadership(options, relay.groupId, [relay.input], spreadAssignor)
    const assigned = (): number[] => this.group.partitionsOf(relay.input)
    const context: WorkerContext = {
      options,
      relay,
      limit: pLimit(PARTITIONS_AT_ONCE),
      assigned: (partition) => assigned().includes(partition),
    }
    this.unsubscribe = this.group.subscribe(() => {
      const partitions = assigned()
      options.log.info({ topic: relay.input, partitions }, 'The assigned partitions changed')
      for (const each of partitions)
        if (!this.workers.has(each)) this.workers.set(each, new PartitionWorker(context, each))
      for (const worker of this.workers.values()) worker.review()
    })
  }

  get restarts(): number {
    return [...this.workers.values()].reduce((sum, worker) => sum + worker.restarts, 0)
  }

  positions(): ReturnType<Relay['positions']> {
    return [...this.workers.values()].flatMap(({ partition, position }) =>
      position ? [{ partition, ...position }] : [],
    )
  }

  async stop(): Promise<void> {
    this.unsubscribe()
    await Promise.all([...this.workers.values()].map((worker) => worker.stop()))
    await this.group.stop()
  }
}
