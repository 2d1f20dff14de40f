import { keepPreviousData } from '@tanstack/react-query'
import { useId, useState, type ComponentProps, type ReactNode } from 'react'
import { Input } from '@/components/ui/input'
import { useApi } from '@/components/ui/use-api'
import { clusterRoutes } from '@/lib/contract/routes/clusters'
import { splitList } from '@/lib/domain/connector/config'
import { useFormScope } from './form-scope'

type InputProps = Omit<ComponentProps<'input'>, 'value'> & { value: string }

export function SuggestingInput({ suggestions, ...props }: InputProps & { suggestions: string[] }): ReactNode {
  const id = useId()
  const any = suggestions.length > 0
  return (
    <>
      <Input {...props} list={any ? id : undefined} />
      {any && (
        <datalist id={id}>
          {[...new Set(suggestions)].map((each) => (
            <option key={each} value={each} />
          ))}
        </datalist>
      )}
    </>
  )
}

/** Completes the last name of a list. */
export function TopicInput(props: InputProps): ReactNode {
  const { cluster } = useFormScope()
  const [used, setUsed] = useState(false)
  const earlier = /^.*,\s*/.exec(props.value)?.[0] ?? ''
  const input = { params: { cluster }, query: { q: props.value.slice(earlier.length).trim() } }
  const { data } = useApi(clusterRoutes.listTopics, input, {
    enabled: used,
    delayMs: 200,
    placeholderData: keepPreviousData,
  })
  const topics = data?.items ?? []
  const suggestions = topics.filter((topic) => !splitList(earlier).includes(topic)).map((topic) => earlier + topic)
  return <SuggestingInput {...props} suggestions={suggestions} onFocus={() => setUsed(true)} />
}
