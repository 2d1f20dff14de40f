#!/usr/bin/env bash
# Every check, arranged to keep two cores busy. Only one Kafka runs at a time.
set -euo pipefail

bash scripts/install-test-tools.sh

concurrently --group --kill-others-on-fail npm:test:unit npm:build 'tsx e2e/support/download-jars.ts'
playwright test

# Lint and types have no deadline to miss, so they take the time that these two spend waiting.
concurrently --group --names tests,lint,types \
  'playwright test --config e2e/demo && npm run test:faults -- --seeds 45 --seconds 15 --no-timings' \
  'nice -n 19 npm run lint' \
  'nice -n 19 npm run types'
