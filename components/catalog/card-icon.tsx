import {
  Archive,
  CalendarDays,
  ChartColumnBig,
  Cloud,
  Database,
  DatabaseZap,
  FlipHorizontal2,
  FolderDown,
  FolderUp,
  Globe,
  Leaf,
  ListOrdered,
  Mail,
  PaintBucket,
  Plug,
  Route,
  ScrollText,
  Sheet,
  SquareFunction,
  Timer,
  Waypoints,
  type LucideIcon,
} from 'lucide-react'
import type { ReactNode } from 'react'
import { cn } from '@/components/ui/cn'

const BY_FAMILY = new Map<string | undefined, [LucideIcon, string]>([
  ['Salesforce', [Cloud, 'bg-sky-500/12 text-sky-600 dark:text-sky-400 [&_svg]:fill-current']],
  ['Google', [Waypoints, 'bg-blue-500/12 text-blue-600 dark:text-blue-400']],
  ['MirrorMaker', [FlipHorizontal2, 'bg-violet-500/12 text-violet-600 dark:text-violet-400']],
  ['Camel', [Route, 'bg-orange-500/12 text-orange-600 dark:text-orange-400']],
  ['Debezium', [Database, 'bg-emerald-500/12 text-emerald-600 dark:text-emerald-400']],
  ['MongoDB', [Leaf, 'bg-green-500/12 text-green-700 dark:text-green-400']],
])

const BY_CARD = new Map<string | undefined, LucideIcon>([
  ['timer-source', Timer],
  ['http-sink', Globe],
  ['google-storage-source', Archive],
  ['google-storage-sink', Archive],
  ['google-sheets-source', Sheet],
  ['google-sheets-sink', Sheet],
  ['google-bigquery-sink', ChartColumnBig],
  ['google-functions-sink', SquareFunction],
  ['google-mail-source', Mail],
  ['google-calendar-source', CalendarDays],
  ['http-source', Globe],
  ['log-sink', ScrollText],
  ['aws-s3-source', PaintBucket],
  ['aws-s3-sink', PaintBucket],
  ['aws-sqs-source', ListOrdered],
  ['aws-sqs-sink', ListOrdered],
  ['postgresql-source', Database],
  ['postgresql-sink', Database],
  ['sftp-source', FolderDown],
  ['sftp-sink', FolderUp],
  ['debezium-postgresql-source', DatabaseZap],
  ['debezium-mysql-source', DatabaseZap],
])

const SIZES = {
  sm: 'size-8 rounded-lg [&_svg]:size-4',
  md: 'size-10 rounded-lg [&_svg]:size-5',
  lg: 'size-12 rounded-xl [&_svg]:size-6',
}

interface CardIconProps {
  cardId?: string
  family?: string
  size?: keyof typeof SIZES
  className?: string
}

export function CardIcon({ cardId, family, size = 'md', className }: CardIconProps): ReactNode {
  const [familyIcon, colours] = BY_FAMILY.get(family) ?? [Plug, 'bg-subtle text-muted']
  const icon = { Glyph: BY_CARD.get(cardId) ?? familyIcon }
  return (
    <span aria-hidden className={cn('grid shrink-0 place-items-center', SIZES[size], colours, className)}>
      <icon.Glyph />
    </span>
  )
}
