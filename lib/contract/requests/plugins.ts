import { z } from 'zod'

export const pluginQuerySchema = z.object({ version: z.string().max(200).optional() })

export const cardQuerySchema = z.object({ binding: z.string().max(200).optional() })
