export const MIB = 1024 * 1024
/** A batch that would unpack to more is skipped. */
export const MAX_BATCH_BYTES = 16 * MIB
const MAX_BYTES = 64 * MIB
const MAX_MS = 5000

/** What one read may still spend. Bytes count when they are fetched, and again when they are unpacked. */
export class Budget {
  private bytes = MAX_BYTES
  private readonly deadline = Date.now() + MAX_MS

  spend(bytes: number): void {
    this.bytes -= bytes
  }

  get spent(): boolean {
    return this.bytes <= 0 || Date.now() >= this.deadline
  }
}
