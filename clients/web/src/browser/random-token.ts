// Random identifiers and secrets.

/**
 * Return `byteCount` random bytes in hexadecimal. `crypto.randomUUID` is unavailable over plain HTTP, which
 * phones use to reach a server on a laptop.
 */
export function generateRandomToken(byteCount: number): string {
  return Array.from(
    crypto.getRandomValues(new Uint8Array(byteCount)),
    (byte) => byte.toString(16).padStart(2, "0"),
  )
    .join("");
}
