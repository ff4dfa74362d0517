// Prints a result and a failure as the official TypeScript client returns them.
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StreamableHTTPClientTransport } = require("@modelcontextprotocol/sdk/client/streamableHttp.js");

async function main(endpoint) {
  const client = new Client({ name: "e2e", version: "1" });
  await client.connect(new StreamableHTTPClientTransport(new URL(endpoint)));
  // From here on the client checks results against the output schemas.
  await client.listTools();
  const found = await client.callTool({ name: "search_developers", arguments: { query: "TypeScript maintainers", limit: 3 } });
  const missing = await client.callTool({ name: "get_developer_profile", arguments: { login: "nobody" } });
  console.log(JSON.stringify({ found, missing }));
  await client.close();
}

main(process.argv[2]);
