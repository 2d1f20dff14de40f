/**
 * A leadership elects one leader for each topic among the processes of a group. A leader stands down by its own clock
 * before the group can name another, so two never lead at once. A process that joins takes no lead from another.
 */
export interface Leadership {
  /** True only while this process is assigned the topic and its last group heartbeat is recent. */
  leads(topic: string): boolean
  /** Calls back when `leads` may have changed. */
  subscribe(listener: () => void): () => void
  /** Leaves the group, so that a standby takes over at once. */
  stop(): Promise<void>
}

export interface LeaderElection {
  leadership(options: { groupId: string; topics: string[] }): Leadership
}
