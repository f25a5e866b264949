// Keeps the screens updating while a browser translates the page.
//
// A translator replaces text nodes, in Chrome by <font> elements, and Preact would go on writing to the detached
// nodes. So each replaced node is put back empty, where it is still a valid target and reference for Preact. When
// Preact next changes anything directly under that parent, the translation there is discarded, and the
// browser translates the new text.
import { options } from "preact";

type Translation = { addedNodes: Set<ChildNode>; originalTexts: Map<Text, string> };

const translations = new WeakMap<Node, Translation>();
const observer = new MutationObserver(recordTranslations);

/** Return the children that `parent` had before `records`, by undoing them on a copy of the list. */
function getPreviousChildren(parent: Node, records: MutationRecord[]): Node[] {
  let children: Node[] = [...parent.childNodes];
  for (const { target, addedNodes, removedNodes, previousSibling } of [...records].reverse()) {
    if (target !== parent) continue;
    children = children.filter((child) => ![...addedNodes].includes(child));
    children.splice(children.indexOf(previousSibling!) + 1, 0, ...removedNodes);
  }
  return children;
}

/** Process `records` that Preact did not cause, and reinsert the text nodes that they removed. */
function recordTranslations(records: MutationRecord[]): void {
  const parents = new Set(records.filter(({ type }) => type === "childList").map(({ target }) => target));
  for (const parent of parents) {
    const translation: Translation = translations.get(parent) ??
      { addedNodes: new Set(), originalTexts: new Map() };
    const preactNodes = getPreviousChildren(parent, records)
      .filter((node) => !translation.addedNodes.has(node as ChildNode));
    translation.addedNodes = new Set(
      [...parent.childNodes].filter((node) =>
        (node instanceof Text || node.nodeName === "FONT") && !preactNodes.includes(node)
      ),
    );
    let nextNode: Node | null = null;
    for (const node of preactNodes.reverse()) {
      if (node instanceof Text && node.parentNode !== parent) {
        // The translator may have moved the node into its own element, which must keep the text.
        node.replaceWith(node.cloneNode());
        if (node.data) translation.originalTexts.set(node, node.data);
        node.data = "";
        parent.insertBefore(node, nextNode);
      }
      if (node.parentNode === parent) nextNode = node;
    }
    translations.set(parent, translation);
    if (!translation.addedNodes.size) discardTranslation(parent);
  }
  observer.takeRecords();
}

function discardTranslation(parent: Node): void {
  const translation = translations.get(parent);
  translation?.addedNodes.forEach((node) => node.remove());
  translation?.originalTexts.forEach((text, node) => node.data = text);
  translations.delete(parent);
}

// The mutations made during `render` are Preact's, and all others are a translator's.
options.debounceRendering = (render) =>
  queueMicrotask(() => {
    recordTranslations(observer.takeRecords());
    render();
    const records = observer.takeRecords();
    // A text node that Preact has just written must not get its old text back.
    for (const { target } of records) {
      translations.get(target.parentNode!)?.originalTexts.delete(target as Text);
    }
    for (const { target } of records) {
      discardTranslation(target instanceof Text ? target.parentNode! : target);
    }
    observer.takeRecords();
  });

observer.observe(document.body, { subtree: true, childList: true, characterData: true });
