import type { Adapter, AdapterPayload } from 'oidc-provider'

/** Keeps one kind of the provider's records in memory. The provider itself checks their expiry. */
export function memoryAdapter(): Adapter {
  const records = new Map<string, AdapterPayload>()
  return {
    upsert: async (id, payload) => void records.set(id, payload),
    find: async (id) => records.get(id),
    findByUid: async (uid) => [...records.values()].find((record) => record.uid === uid),
    findByUserCode: async (code) => [...records.values()].find((record) => record.userCode === code),
    destroy: async (id) => void records.delete(id),
    async consume(id) {
      const record = records.get(id)
      if (record) record.consumed = Math.floor(Date.now() / 1000)
    },
    async revokeByGrantId(grantId) {
      for (const [id, record] of records) if (record.grantId === grantId) records.delete(id)
    },
  }
}
