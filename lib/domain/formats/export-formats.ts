export const EXPORT_FORMATS = ['json', 'properties', 'strimzi'] as const
export type ExportFormat = (typeof EXPORT_FORMATS)[number]
