/** The client's end of the protocol, with a transport that only records. */
import assert from "node:assert/strict";
import { test } from "node:test";
import { WorkspaceClient } from "../../predecon/frontend/protocol/client.js";

async function connectClient() {
  const client = new WorkspaceClient();
  const messages = [];
  client.sendCommand({ type: "open_link", query: {} });
  client.connect((message) => messages.push(message));
  await Promise.resolve();
  client.receiveUpdate({ type: "scene", sequence: 1, loadSequence: 1, query: { eps: "1" }, settings: { eps: "1" } });
  client.receiveUpdate({ type: "idle" });
  messages.length = 0;
  return {
    client,
    messages,
    listValues: () =>
      messages.flatMap(({ commands }) => commands.map(({ command }) => command.settings?.eps ?? command.type)),
  };
}

test("a drag keeps one message in flight, and then sends the newest value", async () => {
  const { client, listValues } = await connectClient();
  client.setDrag({ shape: null });
  for (const eps of ["2", "3", "4"]) {
    client.setSettings({ eps });
    await Promise.resolve();
  }
  client.receiveUpdate({ type: "scene", sequence: 2, loadSequence: 1, settings: { eps: "2" } });
  assert.equal(client.settings.eps, "4");
  client.receiveUpdate({ type: "idle" });
  assert.deepEqual(listValues(), ["2", "4"]);
});

test("a reconnection sends the scene and every unacknowledged command", async () => {
  const { client, messages, listValues } = await connectClient();
  client.setSettings({ eps: "2" });
  await Promise.resolve();
  client.disconnect();
  client.sendCommand({ type: "undo" });
  messages.length = 0;
  client.connect((message) => messages.push(message));
  assert.deepEqual(listValues(), ["open_link", "2", "undo"]);
  assert.deepEqual(
    messages[0].commands.map(({ sequence }) => sequence),
    [1, 2, 3],
  );
});
