export type SchemaErrorCode = 'unreachable' | 'refused' | 'unknown-schema' | 'bad-schema'

/** Why a schema is not at hand. The message is fit to show, and quotes no schema and no record. */
export class SchemaError extends Error {
  override name = 'SchemaError'

  constructor(
    readonly code: SchemaErrorCode,
    message: string,
  ) {
    super(message)
  }
}

/** Why a payload does not fit its schema, as a clause that quotes no content. */
export class PayloadError extends Error {
  override name = 'PayloadError'

  constructor(
    message: string,
    readonly code: 'damaged' | 'too-long' = 'damaged',
  ) {
    super(message)
  }
}
