export { isStoreError, StoreError, type StoreErrorCode } from './errors'
export { openStore } from './store'
export type * from './types'
