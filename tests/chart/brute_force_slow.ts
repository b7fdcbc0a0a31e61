import { registerBruteForceTests } from "./brute_force_properties.ts";

registerBruteForceTests(Number(Deno.env.get("GRAMMARS") ?? 300), 2);
