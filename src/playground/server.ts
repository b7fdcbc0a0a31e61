import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";
import { InputError } from "../syntax/input_error.ts";
import type { Site } from "./site.ts";

/** A running server. */
export interface RunningServer {
  url: string;
  close(): Promise<void>;
}

const LOOPBACK = "127.0.0.1";
/** Any port is allowed, because a tunnel to this machine has its own. */
const LOOPBACK_HOST_HEADER = /^(127\.0\.0\.1|localhost|\[::1\])(:\d+)?$/i;
const CONTENT_TYPES: Record<string, string> = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json",
  ".wasm": "application/wasm",
};
const LISTEN_ERROR_CAUSES: Record<string, string> = {
  EADDRINUSE: "it is in use",
  EACCES: "permission is denied",
};

/**
 * Serves a site on the loopback interface, from memory: no request reaches the disk.
 *
 * @param site The files to serve.
 * @param port The TCP port, or 0 for any free port.
 * @returns The running server.
 */
export async function serveSite(site: Site, port: number): Promise<RunningServer> {
  const server = createServer(({ method, url = "", headers }, response) => {
    const respond = (status: number, body: string | Uint8Array, type = "text/plain"): void => {
      response.writeHead(status, {
        "Content-Type": type,
        "Content-Length": body.length,
        "Cache-Control": "no-cache",
        "X-Content-Type-Options": "nosniff",
        "Cross-Origin-Resource-Policy": "same-origin",
        Allow: "GET, HEAD",
      }).end(method === "HEAD" ? undefined : body);
    };
    // Prevents DNS rebinding.
    if (!LOOPBACK_HOST_HEADER.test(headers.host ?? "")) {
      return respond(403, `Use ${LOOPBACK} or localhost.\n`);
    }
    if (method !== "GET" && method !== "HEAD") return respond(405, "Use GET or HEAD.\n");
    const name = url.split("?")[0].slice(1) || "index.html", file = site.get(name);
    if (!file) return respond(404, "The playground has no such file.\n");
    respond(200, file, CONTENT_TYPES[extname(name)] ?? "application/octet-stream");
  });
  try {
    await once(server.listen(port, LOOPBACK), "listening");
  } catch (error) {
    const cause = LISTEN_ERROR_CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
    if (!cause) throw error;
    throw new InputError(`cannot listen on port ${port}: ${cause}; choose another with --port`);
  }
  return {
    url: `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/`,
    close: () =>
      new Promise((resolve) => {
        server.close(() => resolve());
        server.closeAllConnections();
      }),
  };
}
