import { createHash, randomBytes } from 'node:crypto'
import { closeSync, fsyncSync, linkSync, openSync, renameSync, rmSync, writeFileSync } from 'node:fs'
import { dirname } from 'node:path'
import { gzipSync } from 'node:zlib'
import { systemReason } from '@/lib/base/system-reason'
import { BackupError, type BackupRecord, type Head } from './format'

const CHUNK_LENGTH = 1024 * 1024

/**
 * A backup file being written, under another name until it is whole. Every call blocks, which is what holds a Kafka
 * reader back while the disk is slow. Each chunk is a gzip member of its own.
 */
export class BackupWriter {
  private readonly path: string
  private readonly hash = createHash('sha256')
  private descriptor: number | undefined
  private chunk = ''
  private records = 0

  constructor(
    private readonly file: string,
    head: Head,
  ) {
    this.path = `${file}.${randomBytes(4).toString('hex')}.partial`
    this.descriptor = this.onDisk(() => openSync(this.path, 'wx', 0o600))
    process.on('exit', this.discard)
    this.line(head)
  }

  add(entry: BackupRecord): void {
    this.records++
    this.line(entry)
    if (this.chunk.length >= CHUNK_LENGTH) this.flush()
  }

  /** Gives the file its name, once it is on disk. */
  finish({ replace }: { replace: boolean }): void {
    this.chunk += `${JSON.stringify({ records: this.records, sha256: this.hash.digest('hex') })}\n`
    this.flush()
    this.onDisk(() => {
      fsyncSync(this.descriptor!)
      if (replace) renameSync(this.path, this.file)
      else nameAnew(this.path, this.file)
    })
    this.discard()
    syncFolder(dirname(this.file))
  }

  /** Does no harm after `finish`. */
  readonly discard = (): void => {
    process.off('exit', this.discard)
    if (this.descriptor !== undefined) closeSync(this.descriptor)
    this.descriptor = undefined
    rmSync(this.path, { force: true })
  }

  private line(value: object): void {
    const text = `${JSON.stringify(value)}\n`
    this.hash.update(text)
    this.chunk += text
  }

  private flush(): void {
    this.onDisk(() => writeFileSync(this.descriptor!, gzipSync(this.chunk)))
    this.chunk = ''
  }

  private onDisk<Result>(work: () => Result): Result {
    try {
      return work()
    } catch (error) {
      throw new BackupError('file', `Cannot write ${this.file}: ${systemReason(error)}.`)
    }
  }
}

/** Fails if the name is taken. Where there are no hard links, the name is reserved first. */
function nameAnew(path: string, file: string): void {
  try {
    linkSync(path, file)
  } catch {
    closeSync(openSync(file, 'wx', 0o600))
    renameSync(path, file)
  }
}

function syncFolder(folder: string): void {
  let descriptor: number | undefined
  try {
    fsyncSync((descriptor = openSync(folder, 'r')))
  } catch {
    // Not every file system can sync a folder, and the file itself is on disk.
  } finally {
    if (descriptor !== undefined) closeSync(descriptor)
  }
}
