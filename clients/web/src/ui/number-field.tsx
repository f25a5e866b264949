// Number fields and their keypad. A phone's own keypad may have no minus, or only a comma.
import { type ComponentChildren, createContext } from "preact";
import { useContext, useLayoutEffect, useRef, useState } from "preact/hooks";
import { DECIMAL_SIGN } from "../i18n/format.ts";
import { normalizeNumberText } from "../i18n/number-text.ts";
import { t } from "../i18n/translate.ts";

const MAX_INPUT_LENGTH = 32;
const EDITABLE_FIELD_SELECTOR = "input.number:not([readonly])";

const HasKeypadContext = createContext(false);

type FieldProps = {
  id: string;
  label?: string;
  placeholder?: string;
  value: string;
  onTextChange: (text: string) => void;
  readOnly?: boolean;
  onFocus?: () => void;
};

/**
 * Normalise the value of `field` in place and return it. A value set by the next render would lose its caret.
 */
function normalizeField(field: HTMLInputElement): string {
  const { value, selectionStart, selectionEnd } = field;
  const normalizedText = normalizeNumberText(value);
  if (normalizedText !== value) {
    field.value = normalizedText;
    field.setSelectionRange(selectionStart, selectionEnd);
  }
  return field.value;
}

function moveCaretToEnd(field: HTMLInputElement): void {
  field.setSelectionRange(field.value.length, field.value.length);
}

/**
 * The field for every typed number. Inside a `KeypadProvider` it opens the page's keypad, and elsewhere the device's.
 * It is a text input, since `type="number"` rejects some decimal signs and changes its value on a wheel event.
 */
export function NumberField({ id, label, placeholder, value, onTextChange, readOnly, onFocus }: FieldProps) {
  const hasKeypad = useContext(HasKeypadContext);
  const wasFocused = useRef(false);
  // An input method inserts its text twice if the value is set during a composition.
  const isComposing = useRef(false);

  function handleInput(event: Event) {
    isComposing.current = (event as InputEvent).isComposing;
    if (!isComposing.current) onTextChange(normalizeField(event.currentTarget as HTMLInputElement));
  }

  // The text is right-aligned, so a tap on the blank part of the field puts the caret at index 0.
  // Only a tap between the digits of a field that already has the focus keeps its caret.
  function handleClick({ currentTarget: field }: { currentTarget: HTMLInputElement }) {
    const { selectionStart, selectionEnd } = field;
    if (selectionStart === selectionEnd && !(wasFocused.current && selectionEnd)) moveCaretToEnd(field);
  }

  return (
    <input
      id={id}
      class="number"
      data-long={value.length > 8}
      inputMode={hasKeypad ? "none" : "decimal"}
      autocomplete="off"
      spellcheck={false}
      maxLength={MAX_INPUT_LENGTH}
      aria-label={label}
      placeholder={placeholder}
      readOnly={readOnly}
      value={isComposing.current ? undefined : normalizeNumberText(value)}
      onFocus={onFocus}
      onPointerDown={(event) => wasFocused.current = event.currentTarget === document.activeElement}
      onClick={handleClick}
      onInput={handleInput}
      onCompositionEnd={handleInput}
    />
  );
}

/** Edit `field` as if keypad key `key` had been typed at its selection, and fire an input event. */
function applyKey(field: HTMLInputElement, key: string): void {
  const [start, end] = [field.selectionStart ?? 0, field.selectionEnd ?? 0];
  if (key === "erase") field.setRangeText("", start === end ? Math.max(0, start - 1) : start, end, "end");
  else if (key === "−" && start === end) {
    // The minus key toggles the sign, wherever the caret is.
    const sign = field.value.match(/^[-−–+]?/)![0];
    const nextSign = sign && sign !== "+" ? "" : "−";
    field.setRangeText(nextSign, 0, sign.length);
    const caret = Math.max(nextSign.length, start + nextSign.length - sign.length);
    field.setSelectionRange(caret, caret);
  } else if (key === DECIMAL_SIGN && /[.,]/.test(field.value.slice(0, start) + field.value.slice(end))) {
    return;
  } else if (field.value.length - (end - start) < MAX_INPUT_LENGTH) {
    field.setRangeText(key, start, end, "end");
  }
  field.dispatchEvent(new Event("input", { bubbles: true }));
}

/** Shows the on-screen keypad while a `NumberField` among `children` is being edited. */
export function KeypadProvider({ children }: { children: ComponentChildren }) {
  const containerRef = useRef<HTMLDivElement>(null);
  const [field, setField] = useState<HTMLInputElement>();
  const activeField = field?.isConnected && !field.readOnly ? field : undefined;

  useLayoutEffect(() => {
    if (field && !(field.isConnected && !field.readOnly)) setField(undefined);
  });
  useLayoutEffect(() => activeField?.scrollIntoView({ block: "nearest" }), [activeField]);

  // A button closes the keypad on click, not on the earlier focus, so that the layout does not shift mid-tap.
  useLayoutEffect(() => {
    function handleFocusOrClick({ type, target }: Event) {
      if (!(target instanceof Element) || target.closest(".keypad")) return;
      // Providers can be nested, and the innermost one shows the keypad.
      if (
        target.matches(EDITABLE_FIELD_SELECTOR) && target.closest("[data-keypad]") === containerRef.current
      ) {
        setField(target as HTMLInputElement);
      } else if (type === "click" ? target.closest("button, summary") : target.matches("input, textarea")) {
        setField(undefined);
      }
    }
    const eventTypes = ["focusin", "click"];
    eventTypes.forEach((eventType) => document.addEventListener(eventType, handleFocusOrClick));
    return () =>
      eventTypes.forEach((eventType) => document.removeEventListener(eventType, handleFocusOrClick));
  }, []);

  function handleKeyPress(key: string) {
    const fields = [...containerRef.current!.querySelectorAll<HTMLInputElement>(EDITABLE_FIELD_SELECTOR)];
    const nextField = fields[fields.indexOf(activeField!) + 1];
    if (key === "next" && nextField) {
      nextField.focus();
      moveCaretToEnd(nextField);
    } else if (key === "next" || key === "hide") {
      activeField!.blur();
      setField(undefined);
    } else {
      activeField!.focus({ preventScroll: true });
      applyKey(activeField!, key);
    }
  }

  const renderKey = (name: string, label?: string, caption = name) => (
    <button
      type="button"
      key={name}
      tabIndex={-1}
      class={/\d/.test(name) ? undefined : `key-sign key-${name} ${name === "next" ? "primary" : ""}`}
      style={{ "--key-order": +name || 10 }}
      aria-label={label}
      onClick={() => handleKeyPress(name)}
    >
      {caption}
    </button>
  );
  const renderDigitKeys = (row: string) => [...row].map((digit) => renderKey(digit));
  return (
    <div class={activeField && "keypad-open"} data-keypad ref={containerRef}>
      <HasKeypadContext.Provider value>{children}</HasKeypadContext.Provider>
      {activeField && (
        <div
          class="keypad"
          role="group"
          aria-label={t("keypad.title")}
          onMouseDown={(event) => event.preventDefault()}
        >
          {[
            ...renderDigitKeys("789"),
            renderKey("−", t("keypad.minus")),
            renderKey("erase", t("keypad.erase"), "←"),
          ]}
          {[
            ...renderDigitKeys("456"),
            renderKey(DECIMAL_SIGN, t("keypad.point")),
            renderKey("hide", undefined, t("keypad.hide")),
          ]}
          {[...renderDigitKeys("1230"), renderKey("next", undefined, t("keypad.next"))]}
        </div>
      )}
    </div>
  );
}
