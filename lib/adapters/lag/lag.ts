import type { SinkLag } from '@/lib/contract/schemas/lag'

/** Every sink's lag, from the samples that `Traffic` takes. */
export interface Lag {
  /** Undefined for a source, and for a sink that has not been sampled yet. Each sample updates it in place. */
  of(cluster: string, name: string): SinkLag | undefined
  entries(cluster: string): [name: string, lag: SinkLag][]
  /** Calls back after each sample of a cluster. */
  subscribe(listener: (cluster: string) => void): () => void
}
