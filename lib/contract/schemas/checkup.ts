import { z } from 'zod'
import { counted, figure } from '@/lib/base/text'

/** What the doctor reports, to the terminal, the API and the System page alike. */

/** The worst first. */
export const LEVELS = ['danger', 'warning', 'ok'] as const
export type Level = (typeof LEVELS)[number]

export const findingSchema = z.object({
  level: z.enum(LEVELS),
  check: z.string(),
  subject: z.string(),
  summary: z.string(),
  risk: z.string().optional(),
  cure: z.string().optional(),
  command: z.string().optional(),
})
export type Finding = z.infer<typeof findingSchema>

export const checkupSchema = z.object({ at: z.iso.datetime(), level: z.enum(LEVELS), findings: z.array(findingSchema) })
export type Checkup = z.infer<typeof checkupSchema>

export function tally({ findings }: Checkup): string {
  const count = (level: Level): number => findings.filter((finding) => finding.level === level).length
  return `${counted(count('danger'), 'danger')}, ${counted(count('warning'), 'warning')}, ${figure(count('ok'))} ok`
}
