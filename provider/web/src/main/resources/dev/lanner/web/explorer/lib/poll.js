// Repeats a task while its view is open and the tab can be seen. Runs of one task never overlap.

// A slow answer earns a longer rest, so that an open explorer never keeps a busy server busier.
const REST_PER_WORK = 4;
const REST_MILLIS_MAX = 30_000;

const wakers = new Set();

/** Runs `task` now and then every `everyMillis`, until `signal` aborts. The task deals with its own failures. */
export function poll(task, everyMillis, signal) {
  let timer;
  let running = false;
  let again = false;

  async function run() {
    clearTimeout(timer);
    again = running;
    if (running || signal.aborted || document.hidden) return;
    running = true;
    const start = performance.now();
    try {
      await task();
    } finally {
      running = false;
      const earned = Math.min((performance.now() - start) * REST_PER_WORK, REST_MILLIS_MAX);
      timer = setTimeout(run, again ? 0 : Math.max(everyMillis, earned));
    }
  }

  wakers.add(run);
  signal.addEventListener('abort', () => wakers.delete(run));
  run();
}

/** Brings everything on the page up to date, as after a change. */
export function pollNow() {
  wakers.forEach((run) => run());
}

document.addEventListener('visibilitychange', pollNow);
