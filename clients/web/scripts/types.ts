// Reads the protocol's JSON Schema on standard input, and prints its TypeScript types.
import { compile } from "json-schema-to-typescript";

const schema = JSON.parse(await new Response(Deno.stdin.readable).text(), (_key, node) => {
  // The generator supports only the older `items` syntax for tuples, and would expand an array with
  // `maxItems` into a union of tuples.
  if (node?.prefixItems) return { ...node, items: node.prefixItems, prefixItems: undefined };
  if (node?.type === "array") return { ...node, maxItems: undefined };
  return node;
});

const types = await compile(JSON.parse(JSON.stringify(schema)), "Frame", {
  bannerComment: "// Generated from the protocol package by `make types`.",
  additionalProperties: false,
  unreachableDefinitions: true,
});
console.log(types.trimEnd());
