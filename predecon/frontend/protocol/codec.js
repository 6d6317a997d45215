/** Decoding what predecon/view/payloads/codec.py encodes. */

/** @type {Record<string, new (buffer: ArrayBuffer) => unknown>} */
const ARRAY_TYPES = {
  uint8: Uint8Array,
  int16: Int16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};

/**
 * @param {Uint8Array} bytes
 * @returns {any}
 */
export function decodePayload(bytes) {
  const textLength = new DataView(bytes.buffer, bytes.byteOffset).getUint32(0, true);
  const arrays = bytes.subarray(4 + textLength);
  /**
   * @param {any} value
   * @returns {unknown}
   */
  const resolveArrays = (value) => {
    if (value === null || typeof value !== "object") return value;
    if (typeof value.$array === "string") {
      // A copy, because a typed array must be aligned.
      return new ARRAY_TYPES[value.$array](arrays.slice(value.offset, value.offset + value.bytes).buffer);
    }
    const isFlatList = typeof value[0] === "string" || typeof value[0] === "number";
    if (!isFlatList) {
      for (const key of Object.keys(value)) value[key] = resolveArrays(value[key]);
    }
    return value;
  };
  return resolveArrays(JSON.parse(new TextDecoder().decode(bytes.subarray(4, 4 + textLength))));
}

/**
 * @param {string} text
 * @returns {Uint8Array}
 */
export const decodeBase64 = (text) => Uint8Array.from(atob(text), (character) => character.charCodeAt(0));

/**
 * @param {Blob} blob
 * @returns {Promise<string>}
 */
export function encodeBase64(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result).split(";base64,")[1] ?? "");
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}
