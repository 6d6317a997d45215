/** Reading the site's files. They are gzipped, because a plain file host may not compress. */
import { decodePayload } from "../../protocol/codec.js";

/** @param {string | URL} url */
export async function fetchDecompressed(url) {
  const response = await fetch(url);
  if (!response.ok || !response.body) throw new Error(`${url} gave status ${response.status}`);
  return new Response(response.body.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/** @type {Map<string, Promise<any>>} */
const payloads = new Map();

/** @param {string} url */
export function fetchPayload(url) {
  const payload = payloads.get(url) ?? fetchDecompressed(url).then((data) => decodePayload(new Uint8Array(data)));
  payloads.set(url, payload);
  payload.catch(() => payloads.delete(url));
  return payload;
}
