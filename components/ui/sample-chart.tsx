import type { ReactNode } from 'react'

const [WIDTH, HEIGHT, HEADROOM] = [600, 64, 2]

function spanOf(ms: number): string {
  return ms < 120_000 ? `${Math.round(ms / 1000)} s` : `${Math.round(ms / 60_000)} min`
}

interface SampleChartProps {
  label: string
  /** Oldest first. */
  samples: { at: string; value: number | null }[]
  format(value: number): string
}

export function SampleChart({ label, samples, format }: SampleChartProps): ReactNode {
  const values = samples.flatMap(({ value }) => value ?? [])
  if (values.length < 2) {
    return <p className="grid h-21 place-items-center text-[13px] text-muted">The chart needs two samples.</p>
  }
  const from = Date.parse(samples[0]!.at)
  const span = Math.max(1, Date.parse(samples.at(-1)!.at) - from)
  const peak = Math.max(...values)

  // An unknown value leaves a gap.
  const runs: [number, number][][] = [[]]
  for (const { at, value } of samples) {
    if (value === null) runs.push([])
    else {
      const x = ((Date.parse(at) - from) / span) * WIDTH
      runs.at(-1)!.push([Math.round(x), Math.round(HEIGHT - (value / (peak || 1)) * (HEIGHT - HEADROOM))])
    }
  }
  const drawn = runs.filter((run) => run.length > 0)
  const [first, last, highest] = [values[0]!, values.at(-1)!, peak].map(format)

  return (
    <div>
      <svg
        role="img"
        aria-label={`${label} over the last ${spanOf(span)}: from ${first} to ${last}, and ${highest} at its highest`}
        viewBox={`0 0 ${WIDTH} ${HEIGHT}`}
        preserveAspectRatio="none"
        className="h-16 w-full overflow-visible border-b text-accent"
      >
        <path
          d={drawn.map((run) => `M${run[0]![0]},${HEIGHT} L${run.join(' ')} V${HEIGHT} Z`).join(' ')}
          className="fill-current/10"
        />
        <path
          d={drawn.map((run) => `M${run.join(' ')} h0`).join(' ')}
          vectorEffect="non-scaling-stroke"
          strokeLinecap="round"
          strokeLinejoin="round"
          className="fill-none stroke-current stroke-2"
        />
      </svg>
      <div aria-hidden className="mt-1 flex justify-between text-xs text-muted tabular-nums">
        <span>Last {spanOf(span)}</span>
        <span>Highest {highest}</span>
      </div>
    </div>
  )
}
