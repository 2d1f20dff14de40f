import type { ReactNode } from 'react'
import { Badge } from '@/components/ui/badge'
import { CopyButton } from '@/components/ui/copy-button'
import { TONE_TEXT, type Tone } from '@/components/ui/tone'
import type { ApiResponse } from '@/lib/contract/openapi/api-document'
import { curlOf } from './curl'
import { Fold } from './fold'
import type { ListedOperation } from './operations'
import { Prose } from './prose'
import { Field, Fields, TypeLabel } from './schema'

const METHOD_TONES: Record<string, Tone> = { GET: 'info', POST: 'success', PUT: 'warning', DELETE: 'danger' }

function Part({ title, action, children }: { title: string; action?: ReactNode; children: ReactNode }): ReactNode {
  return (
    <div>
      <div className="flex items-center justify-between border-b pb-1.5">
        <h3 className="text-[13px] font-semibold">{title}</h3>
        {action}
      </div>
      {children}
    </div>
  )
}

function ResponseItem({
  status,
  description,
  content = {},
  headers = {},
}: ApiResponse & { status: string }): ReactNode {
  const succeeds = status.startsWith('2')
  return (
    <li className="flex gap-3 py-2 text-[13px]">
      <code className={`font-medium ${TONE_TEXT[succeeds ? 'success' : 'neutral']}`}>{status}</code>
      <div className="min-w-0 flex-1 space-y-0.5">
        <Prose text={description} />
        {Object.entries(content).map(([type, { schema }]) => (
          <div key={type}>
            <TypeLabel schema={schema} />
            {succeeds && <span className="text-xs text-muted"> as {type}</span>}
            <Fields schema={schema} nested />
          </div>
        ))}
        {Object.entries(succeeds ? headers : {}).map(([name, header]) => (
          <Prose key={name} text={`\`${name}\` ${header.description}`} className="text-muted" />
        ))}
      </div>
    </li>
  )
}

export function Operation({ entry, url }: { entry: ListedOperation; url: string }): ReactNode {
  const { method, path, operationId, parameters = [], requestBody, responses } = entry
  const [body, curl] = [requestBody?.content['application/json']?.schema, curlOf(entry, url)]
  const summary = (
    <>
      <Badge tone={METHOD_TONES[method]} className="w-15 justify-center font-mono">
        {method}
      </Badge>
      <span className="flex min-w-0 flex-1 flex-wrap items-baseline justify-between gap-x-4">
        <span className="font-medium">{entry.summary}</span>
        <code className="text-xs wrap-anywhere text-muted">{path}</code>
      </span>
    </>
  )
  return (
    <Fold id={operationId} summary={summary}>
      <div className="mb-5 max-w-3xl space-y-1.5">
        <Prose text={entry.description} />
        <Prose text={`Operation id: \`${operationId}\``} className="text-[13px] text-muted" />
      </div>
      <div className="grid gap-x-8 gap-y-5 xl:grid-cols-2">
        <div className="min-w-0 space-y-5">
          {parameters.length > 0 && (
            <Part title="Parameters">
              <ul className="divide-y">
                {parameters.map((each) => (
                  <Field key={each.name} {...each} remark={each.required ? each.in : `${each.in}, optional`} />
                ))}
              </ul>
            </Part>
          )}
          {body && (
            <Part title="Body">
              <Fields schema={body} />
            </Part>
          )}
          <Part title="Example" action={<CopyButton label="Copy" text={curl} />}>
            <pre className="mt-2 rounded-lg bg-subtle p-3 text-xs leading-5 wrap-anywhere whitespace-pre-wrap">
              {curl}
            </pre>
          </Part>
        </div>
        <div className="min-w-0">
          <Part title="Answers">
            <ul className="divide-y">
              {Object.entries(responses).map(
                ([status, answer]) => status !== 'default' && <ResponseItem key={status} status={status} {...answer} />,
              )}
            </ul>
          </Part>
        </div>
      </div>
    </Fold>
  )
}
