import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import process from "node:process";
import { type Browser, chromium } from "playwright-core";

const EXECUTABLE_NAMES = ["chromium", "chromium-browser", "google-chrome"];

/** Starts the Chromium that `CHROMIUM` names, or the one on `PATH`. */
export function launchChromium(): Promise<Browser> {
  const executablePath = process.env.CHROMIUM ??
    process.env.PATH!.split(delimiter).flatMap((directory) =>
      EXECUTABLE_NAMES.map((name) => join(directory, name))
    )
      .find((path) => existsSync(path));
  if (!executablePath) {
    throw new Error("found no Chromium: install it, or set CHROMIUM to its path");
  }
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
}
