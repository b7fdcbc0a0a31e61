import { writeExtremes } from "../support/write_extremes.ts";

// tests/external/limits_check.ts does this for every profile, with limits on memory and CPU time.
Deno.test("no extreme text crashes the parser or a format, or loses a word", () =>
  writeExtremes("fast"));
