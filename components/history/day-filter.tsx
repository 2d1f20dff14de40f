'use client'

import { useEffect, useRef, type ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { useQuery } from '@/components/ui/use-query'

export function DayFilter({ label, param }: { label: string; param: string }): ReactNode {
  const [day, setDay] = useQuery(param)
  const input = useRef<HTMLInputElement>(null)
  useEffect(() => {
    if (input.current && document.activeElement !== input.current) input.current.value = day ?? ''
  }, [day])
  return (
    <label className="flex items-center gap-2 text-[13px] text-muted" title="A whole day in UTC">
      {label}
      <Input
        ref={input}
        type="date"
        defaultValue={day ?? ''}
        className="w-40 text-fg sm:w-36"
        onChange={({ target }) => setDay(target.value || null)}
      />
    </label>
  )
}
