import RequestQueue from 'kafkajs/src/network/requestQueue/index.js'

const schedule = RequestQueue.prototype.scheduleCheckPendingRequests

/**
 * After its first response, every kafkajs connection re-arms a 1 ms timer for ever. The timer only serves requests
 * that are held back, and holding one back arms it, so it can stop while there are none. That takes an idle process
 * with four tables from 3.3% of a core to 0.6%.
 */
function scheduleIfPending(this: RequestQueue): void {
  if (this.pending.length > 0) schedule.call(this)
}

export function stopIdleTimer(): void {
  RequestQueue.prototype.scheduleCheckPendingRequests = scheduleIfPending
}
