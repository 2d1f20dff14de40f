/** What identifies a connector in all of Patchbay: its Connect cluster, and its name there. */
export interface ConnectorKey {
  cluster: string
  name: string
}
