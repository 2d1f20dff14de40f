import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { Link } from './link'

interface PageHeaderProps {
  title: ReactNode
  description?: ReactNode
  icon?: ReactNode
  /** The pages above this one. */
  breadcrumbs?: { href: string; label: string }[]
  actions?: ReactNode
}

export function PageHeader({ title, description, icon, breadcrumbs, actions }: PageHeaderProps): ReactNode {
  return (
    <div className="mb-6">
      {breadcrumbs && (
        <nav aria-label="Breadcrumb" className="mb-4 flex items-center gap-1 text-[13px] text-muted">
          {breadcrumbs.map(({ href, label }) => (
            <span key={href} className="flex min-w-0 items-center gap-1">
              <Link href={href} className="truncate rounded-sm hover:text-fg">
                {label}
              </Link>
              <ChevronRight aria-hidden className="size-3.5 shrink-0" />
            </span>
          ))}
        </nav>
      )}
      <div className="flex flex-wrap items-center justify-between gap-4">
        <div className="flex min-w-0 items-center gap-3.5">
          {icon}
          <div className="min-w-0">
            <h1 className="text-xl font-semibold tracking-tight wrap-anywhere sm:text-2xl">{title}</h1>
            {description && <div className="mt-1 text-muted">{description}</div>}
          </div>
        </div>
        {actions && <div className="flex flex-wrap items-center gap-2">{actions}</div>}
      </div>
    </div>
  )
}
