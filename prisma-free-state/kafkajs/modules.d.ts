declare module 'snappyjs' {
  const snappy: { uncompress(compressed: Buffer): Buffer }
  export default snappy
}

declare module 'lz4js' {
  const lz4: { decompressBlock(from: Uint8Array, into: Uint8Array, at: number, size: number, to: number): number }
  export default lz4
}
