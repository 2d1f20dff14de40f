const compact = new Intl.NumberFormat('en-US', { notation: 'compact', maximumSignificantDigits: 3 })
const small = new Intl.NumberFormat('en-US', { maximumFractionDigits: 2, minimumFractionDigits: 0 })

/** Records a second, such as `0.02/s` or `12.4K/s`. A rate above zero never reads as zero. */
export function formatRate(perSecond: number | null): string {
  if (perSecond === null) return 'Unknown'
  if (perSecond > 0 && perSecond < 0.01) return '<0.01/s'
  return `${(perSecond < 1 ? small : compact).format(perSecond)}/s`
}
