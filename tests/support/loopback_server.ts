/** A scripted HTTP server on the loopback interface. */

/** A raw HTTP response. `undefined` keeps the connection open without responding. */
export type RawResponse = string | undefined;

/** Creates a raw response. A `Content-Length` in `headers` can make it look truncated. */
export function createResponse(
  body: string,
  status = 200,
  headers: Record<string, string | number> = {},
): string {
  const lines = Object.entries({ "Content-Length": body.length, Connection: "close", ...headers })
    .map(([name, value]) => `${name}: ${value}\r\n`);
  return `HTTP/1.1 ${status} X\r\n${lines.join("")}\r\n${body}`;
}

/** Runs `test` with the server's URL, and the list of paths that have been requested so far. */
export async function withLoopbackServer(
  respond: (path: string, requestCount: number) => RawResponse,
  test: (url: string, requests: string[]) => Promise<void>,
): Promise<void> {
  const listener = Deno.listen({ hostname: "127.0.0.1", port: 0 });
  const requests: string[] = [], openConnections: Deno.Conn[] = [];
  const serving = (async () => {
    for await (const connection of listener) {
      const buffer = new Uint8Array(4096);
      await connection.read(buffer);
      requests.push(new TextDecoder().decode(buffer).split(" ")[1] ?? "");
      const response = respond(requests.at(-1)!, requests.length);
      if (response === undefined) openConnections.push(connection);
      else {await connection.write(new TextEncoder().encode(response)).finally(() =>
          connection.close()
        );}
    }
  })();
  try {
    await test(`http://127.0.0.1:${listener.addr.port}`, requests);
  } finally {
    listener.close();
    await serving;
    for (const connection of openConnections) connection.close();
  }
}
