/** The WebSocket transport to predecon/ui/sessions.py. It reconnects for as long as the page is open. */
import { decodePayload } from "../protocol/codec.js";

/** @import { WorkspaceClient } from "../protocol/client.js" */

const RETRY_MILLISECONDS = [100, 300, 1000, 2000];

/**
 * @param {WorkspaceClient} client
 * @param {URL} endpoint
 */
export function connectSocket(client, endpoint) {
  const session = [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");
  let failureCount = 0;
  const openSocket = () => {
    const socket = new WebSocket(`${endpoint.href.replace(/^http/, "ws")}?session=${session}`);
    socket.binaryType = "arraybuffer";
    socket.onopen = () => client.connect((message) => socket.send(JSON.stringify(message)));
    socket.onmessage = ({ data }) => {
      failureCount = 0;
      client.receiveUpdate(decodePayload(new Uint8Array(data)));
    };
    socket.onclose = () => {
      client.disconnect();
      setTimeout(openSocket, RETRY_MILLISECONDS[Math.min(failureCount++, RETRY_MILLISECONDS.length - 1)]);
    };
  };
  openSocket();
}
