import { registerBruteForceTests } from "./brute_force_properties.ts";

registerBruteForceTests(25, 1);
