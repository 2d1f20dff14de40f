import { z } from 'zod'
import { isObject } from '@/lib/base/json'
import type { Config } from '@/lib/domain/connector/config'
import type { ConnectorStatus } from '@/lib/domain/connector/health'
import type { KeyDefinition, Plugin } from '@/lib/domain/plugins/plugin'

/** Connect's answers, read loosely: one odd connector must not hide the others. */

const text = z.string().nullable().catch(null)
const texts = z
  .array(text)
  .catch([])
  .transform((items) => items.filter((item) => item !== null))

/** Unlike `z.record`, this copies nothing and keeps a key named `__proto__`. */
const object = z.custom<Record<string, unknown>>(isObject)

/** Kafka treats a null value as a key that is not set. */
export const configSchema = object.transform((values): Config => {
  if (Object.values(values).every((value) => typeof value === 'string')) return values as Config
  return Object.fromEntries(
    Object.entries(values).flatMap(([key, value]) => (value === null ? [] : [[key, String(value)]])),
  )
})

export const errorSchema = z.object({ error_code: z.number().optional(), message: z.string().nullable() })

export const rootSchema = z
  .object({ version: z.string(), kafka_cluster_id: text })
  .transform(({ version, kafka_cluster_id }) => ({ version, kafkaClusterId: kafka_cluster_id }))
export type ConnectRoot = z.infer<typeof rootSchema>

export const infoSchema = z.object({ config: configSchema })

const instance = z.object({ state: z.string().catch('UNKNOWN'), worker_id: text, trace: text })
export const statusSchema = z
  .object({ connector: instance, tasks: z.array(instance.extend({ id: z.number() })).catch([]) })
  .transform(({ connector, tasks }): ConnectorStatus => ({
    connector: { state: connector.state, worker: connector.worker_id, trace: connector.trace },
    tasks: tasks
      .map(({ id, state, worker_id, trace }) => ({ id, state, worker: worker_id, trace }))
      .sort((a, b) => a.id - b.id),
  }))

function expanded<Value>(field: string, schema: z.ZodType<Value>): z.ZodType<Map<string, Value | null>> {
  return object
    .refine((all) => Object.values(all).every(isObject))
    .transform(
      (all) =>
        new Map(
          Object.entries(all).map(([name, entry]) => [
            name,
            schema.safeParse((entry as Record<string, unknown>)[field]).data ?? null,
          ]),
        ),
    )
}

export const expandedInfoSchema = expanded(
  'info',
  infoSchema.transform(({ config }) => config),
)
export const expandedStatusSchema = expanded('status', statusSchema)

export const pluginsSchema: z.ZodType<Plugin[]> = z.array(
  z.object({ class: z.string(), type: z.string().catch('unknown'), version: text }),
)

const definitionSchema = z
  .object({
    name: z.string(),
    type: z.string().catch('STRING'),
    required: z.boolean().catch(false),
    default_value: text,
    importance: z.string().catch('LOW'),
    documentation: z.string().catch(''),
    group: text,
    order_in_group: z.number().optional().catch(undefined),
    order: z.number().catch(-1),
    display_name: text,
    dependents: texts,
  })
  .transform(({ default_value, order_in_group, order, display_name, ...rest }): KeyDefinition => ({
    ...rest,
    defaultValue: default_value,
    order: order_in_group ?? order,
    displayName: display_name ?? rest.name,
  }))
export const definitionsSchema = z.array(definitionSchema)

/** Leaves out the echoed values, which hold resolved secrets. */
const validatedKeySchema = z
  .object({
    name: z.string(),
    /** Connect's own text, which may quote a secret. */
    errors: texts,
    recommended_values: texts,
    visible: z.boolean().catch(true),
  })
  .transform(({ recommended_values: recommended, ...rest }) => ({ ...rest, recommended }))
export type ValidatedKey = z.infer<typeof validatedKeySchema>

/** The values that a validation could parse. Only for a config that holds no secret. */
export const echoedValuesSchema = z
  .object({ configs: z.array(z.object({ value: z.object({ value: z.string().nullish() }).nullish() })) })
  .transform(({ configs }) => configs.flatMap(({ value }) => value?.value ?? []))

/** This leaves out the keys' definitions, which are most of the answer and are known already. */
export const validationSchema = z
  .object({ configs: z.array(z.object({ value: validatedKeySchema.nullish() })) })
  .transform(({ configs }) => configs.flatMap(({ value }) => value ?? []))

export const topicsSchema = z
  .record(z.string(), z.object({ topics: z.array(z.string()) }))
  .transform((answer) => Object.values(answer).flatMap(({ topics }) => topics.sort()))
