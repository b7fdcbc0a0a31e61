/** The `lab` and `notebooks` tasks: Jupyter with two kernels, and nothing installed globally. */
import { spawn, spawnSync, type StdioOptions } from "node:child_process";
import { readdirSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { resolvePackagePath, writeFileAtomic } from "../io/files.ts";

const NOT_INSTALLED_MESSAGE =
  `JupyterLab is not installed. Install it in one of these ways, then try again:
  pip install jupyterlab
  micromamba create -p ./.env -f environment.yml    (also installs spaCy, Stanza and PyTorch)
Without Jupyter, \`deno task dph reproduce\` writes the first notebook's results as a web page.`;

const KERNELS = {
  deno: {
    display_name: "Deno",
    // The running Deno, which under `npx` is not on the PATH.
    argv: [process.execPath, "jupyter", "--kernel", "--conn", "{connection_file}"],
  },
  // It is downloaded on first use, because only one notebook needs it.
  tslab: {
    display_name: "TypeScript on Node (tslab)",
    argv: ["npx", "-y", "tslab@1.0.22", "kernel", "--config-path", "{connection_file}"],
  },
};
const KERNEL_DIRECTORY = resolvePackagePath("data/cache/jupyter");
const NOTEBOOK_DIRECTORY = resolvePackagePath("notebooks");

async function writeKernelSpecs(): Promise<void> {
  for (const [name, kernel] of Object.entries(KERNELS)) {
    const spec = JSON.stringify({ ...kernel, language: "typescript" });
    await writeFileAtomic(join(KERNEL_DIRECTORY, `kernels/${name}/kernel.json`), spec);
  }
}

/** Runs one of Jupyter's programs, and resolves to its exit status. */
function runJupyter(program: string, args: string[], stdio: StdioOptions): Promise<number> {
  const joinSearchPath = (...paths: (string | undefined)[]): string =>
    paths.filter(Boolean).join(delimiter);
  const env = {
    ...process.env,
    JUPYTER_PATH: joinSearchPath(KERNEL_DIRECTORY, process.env.JUPYTER_PATH),
    PATH: joinSearchPath(process.env.PATH, resolvePackagePath(".env/bin")),
  };
  return new Promise((resolve, reject) => {
    spawn(program, args, { env, stdio })
      .on("exit", (status) => resolve(status ?? 1))
      .on("error", reject);
  });
}

function listNotebooks(): string[] {
  return readdirSync(NOTEBOOK_DIRECTORY).filter((name) => name.endsWith(".ipynb")).sort();
}

/**
 * Lists the notebooks that came with the code that is running: those that are committed and
 * unmodified or, outside a Git checkout, those with the project's numbered names.
 */
function listShippedNotebooks(): string[] {
  const listFromGit = (...args: string[]): string[] =>
    spawnSync("git", [...args, "-z"], { cwd: NOTEBOOK_DIRECTORY, encoding: "utf8" })
      .stdout?.split("\0").filter(Boolean) ?? [];
  const committed = listFromGit("ls-tree", "--name-only", "HEAD");
  const modified = listFromGit("diff", "--name-only", "--relative", "HEAD");
  return listNotebooks().filter((name) =>
    committed.length > 0
      ? committed.includes(name) && !modified.includes(name)
      : /^\d\d_[a-z_]+\.ipynb$/.test(name)
  );
}

async function runLab(args: string[]): Promise<number> {
  // JupyterLab hides the SVG outputs of an unsigned notebook. A signature covers one exact content,
  // so no other notebook becomes trusted.
  const shipped = listShippedNotebooks().map((name) => join(NOTEBOOK_DIRECTORY, name));
  if (shipped.length > 0) {
    await runJupyter("jupyter-trust", shipped, ["ignore", "ignore", "inherit"]);
  }
  // JupyterLab handles Ctrl-C itself, and asks for confirmation.
  process.on("SIGINT", () => {});
  const options = [
    `--ServerApp.root_dir=${resolvePackagePath("")}`,
    "--LabApp.default_url=/lab/tree/notebooks",
  ];
  return runJupyter("jupyter-lab", [...options, ...args], "inherit");
}

function executeNotebooks(args: string[]): Promise<number> {
  const paths = args.filter((arg) => arg !== "--check");
  return runJupyter("jupyter-execute", [
    ...args.includes("--check") ? [] : ["--inplace"],
    ...paths.length > 0 ? paths : listNotebooks().map((name) => join(NOTEBOOK_DIRECTORY, name)),
  ], "inherit");
}

const [task, ...args] = process.argv.slice(2);
await writeKernelSpecs();
try {
  process.exit(await (task === "lab" ? runLab(args) : executeNotebooks(args)));
} catch (error) {
  const { code, message } = error as NodeJS.ErrnoException;
  console.error(code === "ENOENT" ? NOT_INSTALLED_MESSAGE : message);
  process.exit(1);
}
