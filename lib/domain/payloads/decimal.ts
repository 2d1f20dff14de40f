const MAX_BYTES = 512
const MAX_PLAIN_SCALE = 1000

/**
 * A decimal as a JSON number, from its digits in big-endian two's complement. Undefined for an absurd size, whose
 * conversion would take seconds.
 */
export function decimalText(bytes: Uint8Array, scale: number): string | undefined {
  if (bytes.length === 0 || bytes.length > MAX_BYTES || !Number.isSafeInteger(scale)) return undefined
  const unsigned = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n)
  const unscaled = BigInt.asIntN(bytes.length * 8, unsigned)
  if (scale === 0) return String(unscaled)
  if (scale < 0 || scale > MAX_PLAIN_SCALE) return `${unscaled}e${-scale}`
  const digits = String(unscaled < 0n ? -unscaled : unscaled).padStart(scale + 1, '0')
  return `${unscaled < 0n ? '-' : ''}${digits.slice(0, -scale)}.${digits.slice(-scale)}`
}
