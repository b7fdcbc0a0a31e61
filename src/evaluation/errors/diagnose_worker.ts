/** The script of a worker thread that finds the causes of errors. */
import { serveJobs } from "../../io/worker_pool.ts";
import { createDiagnoser } from "./causes.ts";

await serveJobs(createDiagnoser);
