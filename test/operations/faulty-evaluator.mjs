// Preloaded into evaluator processes to inject faults: call id "crash" raises SIGSEGV, and "hang" blocks the thread.
if (process.argv[2] === "evaluator") {
  process.on("message", ({ assignment }) => {
    if (assignment.call_id === "crash") process.kill(process.pid, "SIGSEGV");
    if (assignment.call_id === "hang") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 120_000);
  });
}
