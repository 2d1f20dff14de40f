import { z } from 'zod'

const seconds = z.int().min(1).max(604_800)

export const warningsSchema = z
  .strictObject({
    stalledSeconds: seconds
      .default(600)
      .describe(
        "How long a sink with lag may commit nothing. Keep it well above Connect's `offset.flush.interval.ms`.",
      ),
    neverWrittenSeconds: seconds.default(900).describe('How long a source may run before its first record.'),
    missingTablesSeconds: seconds
      .default(180)
      .describe('How long a Debezium source runs before its tables are checked. Keep it above that interval too.'),
    topicsSeconds: seconds.default(60).describe("How often the worker asks Connect for each source's topics."),
    callsPerSecond: z
      .int()
      .min(1)
      .max(1000)
      .default(10)
      .describe('The most such calls to one cluster. With more sources than that allows, each is asked less often.'),
  })
  .prefault({})
  .describe('When a connector that runs gets a [warning](operating.md#warnings).')
