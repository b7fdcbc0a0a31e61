/** A worker script for tests of the pool. It doubles numbers, and fails on request. */
import process from "node:process";
import { serveJobs } from "../../src/io/worker_pool.ts";

await serveJobs(({ failsAtStart }: { failsAtStart?: boolean }) => {
  if (failsAtStart) throw new Error("no model");
  return (job: number | "throw" | "exit"): number => {
    if (job === "throw") throw new Error("broken job");
    return job === "exit" ? process.exit(0) : 2 * job;
  };
});
