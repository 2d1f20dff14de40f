const OPTIONS = {
  'reselect.type': 'io.debezium.processors.reselect.ReselectColumnsPostProcessor',
  'reselect.reselect.null.values': 'false',
}

/**
 * The keys of a post-processor named `reselect`. PostgreSQL leaves a large value out of an update that does not change
 * it. Unless Debezium reads it from the table, it sends "__debezium_unavailable_value", which a sink then writes over
 * the real one. Recent releases want the keys under `post.processors.`, and earlier ones fail unless they stand alone.
 */
export const RESELECT = Object.fromEntries(
  Object.entries(OPTIONS).flatMap(([key, value]) => [
    [`post.processors.${key}`, value],
    [key, value],
  ]),
)
