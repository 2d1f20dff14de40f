export const BULK_ACTIONS = ['pause', 'resume', 'stop', 'restart', 'restart-failed'] as const
export type BulkAction = (typeof BULK_ACTIONS)[number]
