const ascii = (byte: string): string => {
  const code = parseInt(byte, 16)
  return code >= 0x20 && code < 0x7f ? String.fromCharCode(code) : '.'
}

/** Sixteen bytes to a line, after their position and before those of them that are printable ASCII. */
export function hexDump(hex: string): string {
  return (hex.match(/.{1,32}/g) ?? [])
    .map((line, index) => {
      const bytes = line.match(/../g) ?? []
      return `${(index * 16).toString(16).padStart(6, '0')}  ${bytes.join(' ').padEnd(47)}  ${bytes.map(ascii).join('')}`
    })
    .join('\n')
}
