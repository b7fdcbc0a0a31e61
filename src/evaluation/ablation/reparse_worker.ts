/** The script of a worker thread that reparses sentences for ablations. */
import { serveJobs } from "../../io/worker_pool.ts";
import { createReparser } from "./reparser.ts";

await serveJobs(createReparser);
