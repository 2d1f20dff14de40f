'use client'

import { usePathname, useRouter } from 'next/navigation'
import type { ReactNode } from 'react'
import { SelectField } from '@/components/ui/field'
import { withQuery } from '@/lib/contract/paths'
import { shortRevision, type RevisionSummary } from '@/lib/contract/schemas/history'

export function RevisionPicker({
  revisions,
  ...chosen
}: { revisions: RevisionSummary[] } & Record<'from' | 'to', string>): ReactNode {
  const router = useRouter()
  const pathname = usePathname()
  const select = (label: string, param: keyof typeof chosen): ReactNode => (
    <SelectField
      label={label}
      value={chosen[param]}
      onChange={({ target }) =>
        router.replace(withQuery(pathname, location.search, { ...chosen, [param]: target.value }), {
          scroll: false,
        })
      }
    >
      {revisions.map(({ revision, at, author }) => (
        <option key={revision} value={revision}>
          {shortRevision(revision)} · {at.slice(0, 16).replace('T', ' ')} UTC · {author ?? 'unverified'}
        </option>
      ))}
    </SelectField>
  )
  return (
    <div className="grid gap-3 border-b p-4 sm:grid-cols-2 sm:px-5">
      {select('From revision', 'from')}
      {select('To revision', 'to')}
    </div>
  )
}
