import { Lock } from 'lucide-react'
import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { HIDDEN } from '@/lib/domain/secrets/secrets'

export function ConfigValue({ value }: { value: string }): ReactNode {
  if (value !== HIDDEN) return value || <span className="font-sans text-muted italic">empty</span>
  return (
    <Badge>
      <Lock aria-hidden />
      {HIDDEN}
    </Badge>
  )
}
