import { ChevronRight } from 'lucide-react'
import { memo, useId, type ReactNode } from 'react'
import { MirrorTopics } from '@/components/mirror/mirror-topics'
import { Card } from '@/components/ui/panel'
import type { CardField } from '@/lib/domain/catalog/card'
import { HIDDEN } from '@/lib/domain/secrets/secrets'
import { CardFieldInput } from './card-field-input'
import { ChainEditor } from './chain-editor'
import { cardKeys, formValuesOf, isSink } from './editing'
import { ErrorHandling } from './error-handling'
import { useFormScope } from './form-scope'
import { KeyRows } from './key-rows'
import { MarkedKeys } from './marked-keys'
import { NameAndTeam } from './name-and-team'
import { PresetKeys } from './preset-keys'
import { PresetOffers } from './preset-offers'
import { TopicFormats } from './topic-formats'

function Section({ title, children }: { title: string; children: ReactNode }): ReactNode {
  const id = useId()
  return (
    <section aria-labelledby={id} className="grid gap-x-6 gap-y-4 p-4 sm:p-5 md:grid-cols-[9rem_minmax(0,1fr)]">
      <h2 id={id} className="font-semibold">
        {title}
      </h2>
      <div className="min-w-0 space-y-4">{children}</div>
    </section>
  )
}

function Fold({
  title,
  hint,
  open,
  children,
}: {
  title: string
  hint: string
  open: boolean
  children: ReactNode
}): ReactNode {
  return (
    <details open={open} className="group">
      <summary className="flex list-none items-center gap-2 rounded-xl px-4 py-3.5 -outline-offset-2 sm:px-5 [&::-webkit-details-marker]:hidden">
        <ChevronRight aria-hidden className="size-4 shrink-0 text-muted transition-transform group-open:rotate-90" />
        <span className="max-w-3/4 shrink-0 truncate font-semibold">{title}</span>
        <span className="truncate text-[13px] text-muted">{hint}</span>
        <span className="ml-auto hidden shrink-0 text-xs font-medium text-warning group-[:not([open]):has([data-warning],[aria-invalid=true])]:inline">
          Needs a look
        </span>
      </summary>
      <div className="space-y-4 px-4 pt-1 pb-5 sm:px-5">{children}</div>
    </details>
  )
}

const groupOf = ({ group }: CardField): string => group ?? 'More options'

export const FormSections = memo(function FormSections(): ReactNode {
  const { editing, overwritten } = useFormScope()
  const { bound, fields, opened, stored } = editing
  const { guided, rows } = formValuesOf(editing, opened)
  const all = fields.map((field, index) => ({ field, index }))
  const folded = all.filter(({ field }) => !field.section)
  const sections = [...new Set(fields.flatMap(({ section }) => section ?? []))]
  const groups = [...new Set(folded.map(({ field }) => groupOf(field)))]
  const inputs = (some: typeof all): ReactNode => some.map((each) => <CardFieldInput key={each.field.id} {...each} />)
  const handlesErrors = ({ key }: { key: string }): boolean => key.startsWith('errors.')

  return (
    <>
      <PresetOffers />
      <Card className="divide-y">
        <Section title="Connector">
          <NameAndTeam />
          {!fields.some(({ id, section }) => section && id === 'topics') && <TopicFormats />}
        </Section>
        {sections.map((section) => (
          <Section key={section} title={section}>
            {inputs(all.filter(({ field }) => field.section === section))}
            {all.some(({ field }) => field.section === section && field.id === 'topics') && <TopicFormats />}
            {bound?.card.id === 'mirror-maker' && section === 'Copy from' && <MirrorTopics />}
          </Section>
        ))}
      </Card>
      <Card className="grid grid-cols-1 divide-y">
        {groups.map((group) => {
          const members = folded.filter(({ field }) => groupOf(field) === group)
          const asksAgain = !stored && members.some(({ field }) => opened.values[field.id] === HIDDEN)
          const labels = members.map(({ field }) => field.label)
          return (
            <Fold
              key={group}
              title={group}
              hint={labels.slice(0, 6).join(', ')}
              open={asksAgain || overwritten.length > 0}
            >
              {inputs(members)}
            </Fold>
          )
        })}
        {!cardKeys(editing).has('transforms') && (
          <Fold
            title="Transforms"
            hint="Change, route or drop records on their way"
            open={!guided.every(handlesErrors)}
          >
            <ChainEditor />
          </Fold>
        )}
        <Fold
          title="Error handling"
          hint={isSink(editing) ? 'Skipping, retries, dead-letter topic' : 'Skipping, retries'}
          open={guided.some(handlesErrors)}
        >
          <ErrorHandling />
        </Fold>
        <Fold
          title={bound ? 'Other keys' : 'Keys'}
          hint="Any key that Kafka Connect or the plugin takes"
          open={!bound || rows.length > 0}
        >
          <KeyRows />
          {bound && <PresetKeys bound={bound} />}
        </Fold>
        <Fold
          title="Marked as secret"
          hint="Hide and seal the value of any key"
          open={Boolean(stored?.markedSecret.length)}
        >
          <MarkedKeys />
        </Fold>
      </Card>
    </>
  )
})
