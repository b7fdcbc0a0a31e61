/** The step of the npm build that bundles the page. */
import { resolvePackagePath, writeFileAtomic } from "../io/files.ts";
import { bundlePage } from "./bundle_page.ts";
import { BUILT_SCRIPT_PATH } from "./site.ts";

await writeFileAtomic(resolvePackagePath(BUILT_SCRIPT_PATH), await bundlePage());
