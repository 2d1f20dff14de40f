import type { z } from 'zod'

/** As much of OpenAPI 3.1 as the reference page reads. */

export type JsonSchema = z.core.JSONSchema.JSONSchema

export type Content = Record<string, { schema: JsonSchema; example?: unknown }>

export interface Parameter {
  name: string
  in: 'path' | 'query' | 'header'
  required?: boolean
  description?: string
  schema: JsonSchema
  example?: string
}

export interface ApiResponse {
  description: string
  headers?: Record<string, { description: string; schema: JsonSchema }>
  content?: Content
}

export interface ApiOperation {
  operationId: string
  tags: string[]
  summary: string
  description: string
  /** Absent if a bearer token will do, and empty if it needs no sign-in. */
  security?: Record<string, string[]>[]
  parameters?: Parameter[]
  requestBody?: { required: boolean; content: Content }
  responses: Record<string, ApiResponse>
}

export interface ApiDocument {
  openapi: string
  info: { title: string; version: string; description: string }
  servers: { url: string }[]
  security: Record<string, string[]>[]
  tags: { name: string; description: string }[]
  paths: Record<string, Record<string, ApiOperation>>
  components: { schemas: Record<string, JsonSchema>; securitySchemes: Record<string, object> }
}

export const SCHEMA_PREFIX = '#/components/schemas/'
