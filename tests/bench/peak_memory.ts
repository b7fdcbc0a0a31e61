/** The `dph` command, ending with its peak resident memory in kibibytes on standard error. */
import process from "node:process";

await import("../../src/cli/main.ts");
console.error(process.resourceUsage().maxRSS);
