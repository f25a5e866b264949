// Normalises a workshop code, so that every spelling of it leads to the same seat.

/**
 * Return the upper-case ASCII letters and digits of the code in `text`, or "" if there are none.
 * `text` may be a code, a percent-encoded path segment, or a whole link with or without its scheme.
 */
export function parseWorkshopCode(text: string): string {
  // Unlike decodeURIComponent, URLSearchParams does not throw on a malformed escape.
  const decodedText = new URLSearchParams(`c=${text.replaceAll("&", "%26")}`).get("c")!.normalize("NFKC");
  const linkPath = decodedText.match(/\w[.:]\w[^\s/]*(\/[^?#]*)/)?.[1];
  const candidate = decodedText.match(/[?&]code=([^&#]*)/)?.[1] ??
    // A link may be followed by the rest of a sentence.
    linkPath?.match(/\/([a-z]{6})[^\w/]*\s[^/]*$/i)?.[1] ??
    linkPath?.replace(/\/\W*$/, "").split("/").pop() ??
    (decodedText.includes("://") ? "" : decodedText);
  return candidate.replace(/[^a-z\d]/gi, "").toUpperCase();
}
