/** The set-ups of docs/agents.md, for one address. */

export interface Access {
  /** The engine's origin, or Home Assistant's with `/api/hypercolor`. */
  base: string;
  /** Picks one of several engines in Home Assistant. */
  query: string;
  isFull: boolean;
  token: string;
}

interface AgentClient {
  name: string;
  file: string;
  note?: string;
  snippet(access: Access): string;
}

function withQuery(url: string, ...parts: string[]): string {
  const query = parts.filter(Boolean).join("&");
  return query ? `${url}?${query}` : url;
}

function urlOf({ base, query, isFull }: Access, more = ""): string {
  return withQuery(`${base}/mcp${isFull ? "/full" : ""}`, query, more);
}

function headersOf({ token }: Access) {
  return { Authorization: `Bearer ${token}` };
}

function json(hypercolor: object, key = "mcpServers"): string {
  return JSON.stringify({ [key]: { hypercolor } }, null, 2);
}

export const CLIENTS: [AgentClient, ...AgentClient[]] = [
  {
    name: "Claude Desktop",
    file: "claude_desktop_config.json",
    note: "It needs the hypercolor command on the same computer, installed from this project's repository: the PyPI package of that name is unrelated. Give the command's full path if it is not found.",
    snippet: ({ base, query, isFull, token }) =>
      json({
        command: "hypercolor",
        args: ["mcp", ...(isFull ? ["--full"] : []), "--url", withQuery(base, query)],
        env: { HYPERCOLOR_TOKEN: token },
      }),
  },
  {
    name: "Claude Code",
    file: ".mcp.json",
    snippet: (access) => json({ type: "http", url: urlOf(access), headers: headersOf(access) }),
  },
  {
    name: "Cursor",
    file: "~/.cursor/mcp.json",
    snippet: (access) => json({ url: urlOf(access), headers: headersOf(access) }),
  },
  {
    name: "VS Code",
    file: ".vscode/mcp.json",
    snippet: (access) =>
      json({ type: "http", url: urlOf(access), headers: headersOf(access) }, "servers"),
  },
  {
    name: "Gemini CLI",
    file: "~/.gemini/settings.json",
    snippet: (access) =>
      json({ httpUrl: urlOf(access, "schemas=compat"), headers: headersOf(access) }),
  },
  {
    name: "Codex",
    file: "~/.codex/config.toml",
    snippet: (access) =>
      [
        "[mcp_servers.hypercolor]",
        `url = ${JSON.stringify(urlOf(access))}`,
        `http_headers = { Authorization = ${JSON.stringify(headersOf(access).Authorization)} }`,
      ].join("\n"),
  },
];
