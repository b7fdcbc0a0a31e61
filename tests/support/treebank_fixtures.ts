import { toConllu } from "../../src/formats/conllu.ts";
import { createSentence, type Sentence } from "../../src/syntax/sentence.ts";

/** The exit code and output of a finished process. */
export interface CommandResult {
  code: number;
  stdout: string;
  stderr: string;
}

/**
 * Creates a sentence from items such as `Owls/2/nsubj/NNS`: form, head, relation and XPOS.
 * `do+n't` joins two items into a multiword token.
 */
export function createGoldSentence(items: string): Sentence {
  const tokens = items.split(" ").map((token) => token.split("+").map((word) => word.split("/")));
  const sentence = createSentence(tokens.flat().map(([text]) => text));
  tokens.flat().forEach(([, head = "-1", deprel = "_", xpos = "_"], i) => {
    Object.assign(sentence.words[i], { head: Number(head), deprel, xpos });
  });
  let first = 1;
  for (const words of tokens) {
    const last = first + words.length - 1, text = words.map(([text]) => text).join("");
    if (last > first) sentence.multiwords.push({ first, last, text, misc: "_" });
    first = last + 1;
  }
  return sentence;
}

/** Writes sentences, each given as `createGoldSentence` takes it, as CoNLL-U. */
export function createConllu(...sentences: string[]): string {
  return toConllu({ sentences: sentences.map(createGoldSentence) });
}

/** Runs `test` in a temporary directory that contains `files`, and then removes the directory. */
export async function withTempDirectory(
  files: Record<string, string | Uint8Array>,
  test: (directory: string) => Promise<void>,
): Promise<void> {
  const directory = await Deno.makeTempDir();
  try {
    for (const [name, content] of Object.entries(files)) {
      await Deno.mkdir(`${directory}/${name}`.replace(/\/[^/]*$/, ""), { recursive: true });
      const bytes = typeof content === "string" ? new TextEncoder().encode(content) : content;
      await Deno.writeFile(`${directory}/${name}`, bytes);
    }
    await test(directory);
  } finally {
    await Deno.remove(directory, { recursive: true });
  }
}

/** Runs a program until it exits. */
export async function runCommand(
  program: string,
  args: string[],
  env: Record<string, string> = {},
  cwd?: string,
): Promise<CommandResult> {
  const { code, stdout, stderr } = await new Deno.Command(program, { args, env, cwd }).output();
  const decoder = new TextDecoder();
  return { code, stdout: decoder.decode(stdout), stderr: decoder.decode(stderr) };
}

/** Runs one of the tasks in deno.json. */
export function runTask(args: string[], env?: Record<string, string>): Promise<CommandResult> {
  return runCommand(Deno.execPath(), ["task", "-q", ...args], env);
}
