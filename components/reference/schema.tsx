import { Fragment, type ReactNode } from 'react'
import { SCHEMA_PREFIX, type JsonSchema } from '@/lib/contract/openapi/api-document'
import { Prose } from './prose'

const asSchema = (value: unknown): JsonSchema | undefined =>
  typeof value === 'object' && value !== null ? (value as JsonSchema) : undefined

function Type({ schema }: { schema: JsonSchema }): ReactNode {
  const name = schema.$ref?.slice(SCHEMA_PREFIX.length)
  const [items, values] = [asSchema(schema.items), asSchema(schema.additionalProperties)]
  if (name) {
    return (
      <a href={`#schema-${name}`} className="rounded-sm text-accent underline underline-offset-2">
        {name}
      </a>
    )
  }
  if (schema.anyOf) {
    return schema.anyOf.map((each, index) => (
      <Fragment key={index}>
        {index > 0 && ' | '}
        <Type schema={each} />
      </Fragment>
    ))
  }
  const inner = items ?? (schema.properties ? undefined : values)
  if (inner) {
    return (
      <>
        {items ? 'array of ' : 'map of '}
        <Type schema={inner} />
      </>
    )
  }
  const literals = schema.enum ?? (schema.const === undefined ? undefined : [schema.const])
  return literals?.map((each) => JSON.stringify(each)).join(' | ') ?? schema.format ?? [schema.type].flat().join(' | ')
}

export function TypeLabel({ schema }: { schema: JsonSchema }): ReactNode {
  return (
    <span className="min-w-0 font-mono text-xs wrap-anywhere text-muted">
      <Type schema={schema} />
      {schema.default !== undefined && ` = ${JSON.stringify(schema.default)}`}
    </span>
  )
}

interface FieldProps {
  name: string
  schema: JsonSchema
  description?: string
  remark?: string
}

export function Field({ name, schema, description, remark }: FieldProps): ReactNode {
  return (
    <li className="py-2">
      <div className="flex flex-wrap items-baseline gap-x-2.5">
        <code className="text-[13px] font-medium">{name}</code>
        <TypeLabel schema={schema} />
        {remark && <span className="text-xs text-muted italic">{remark}</span>}
      </div>
      <Prose text={description} className="mt-0.5 text-[13px] text-muted" />
      <Fields schema={schema} nested />
    </li>
  )
}

/** The objects that a schema spells out, rather than names. */
function objectsIn(schema: JsonSchema | undefined): JsonSchema[] {
  if (!schema) return []
  if (schema.properties) return [schema]
  return [...(schema.anyOf ?? []), asSchema(schema.items), asSchema(schema.additionalProperties)].flatMap(objectsIn)
}

export function Fields({ schema, nested }: { schema: JsonSchema; nested?: boolean }): ReactNode {
  return objectsIn(schema).map(({ properties = {}, required = [] }, index) => (
    <ul key={index} className={nested ? 'mt-1.5 divide-y border-l pl-3.5' : 'divide-y'}>
      {Object.entries(properties as Record<string, JsonSchema>).map(([name, field]) => (
        <Field
          key={name}
          name={name}
          schema={field}
          description={field.description}
          remark={required.includes(name) ? undefined : 'optional'}
        />
      ))}
    </ul>
  ))
}
