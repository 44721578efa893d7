// Gives keys the names that they have on the desktop, and shares them out between the workbench and the browser.

/** @type {Record<string, string>} */
const NAMES = { " ": "space", Enter: "return", Control: "ctrl", Meta: "gui", ContextMenu: "application" };

/** @type {Record<string, string>} What a US keyboard has on each key, and then with Shift. */
// biome-ignore format: a table
const PUNCTUATION = {
  Backquote: "`~", Minus: "-_", Equal: "=+", BracketLeft: "[{", BracketRight: "]}", Backslash: "\\|",
  Semicolon: ";:", Quote: "'\"", Comma: ",<", Period: ".>", Slash: "/?",
};

/** @param {string} names */
const setOf = (names) => new Set(names.split(" "));
const MOVES = "home end left right up down";

// What is the workbench's with Ctrl. Reloading and tabs stay the browser's, and so do Find, zooming and the address bar
// unless text is being edited. Pasting comes as an event of its own.
const SHORTCUTS = setOf("c e g i o p s u y z 0 return");
const EDITING_SHORTCUTS = setOf(`a b d f h k l x / [ ] # : = + - space backspace delete insert ${MOVES}`);
const WITH_SHIFT = setOf(`g k s z / \\ : ; = + return ${MOVES}`);
const BROWSERS_OWN = setOf("f5 f7 f11 f12");
const WITH_ALT = setOf(`backspace delete return ${MOVES}`);

/**
 * AltGr types characters, though Windows reports it as Ctrl and Alt.
 * @param {KeyboardEvent | MouseEvent} event
 */
export function modifiersOf(event) {
  const isAltGr = event.getModifierState("AltGraph");
  const { shiftKey, ctrlKey, metaKey, altKey } = event;
  return { shift: shiftKey, ctrl: (ctrlKey || metaKey) && !isAltGr, alt: altKey && !isAltGr, command: metaKey };
}

/** @param {KeyboardEvent} event */
export function nameOf({ key, code, location, altKey, metaKey }) {
  if (altKey && metaKey && code.startsWith("Key")) return code.slice(3).toLowerCase(); // Option changes the character
  if (key.length > 1 || key === " ") {
    const side = ["", "left ", "right "][location] ?? "";
    return side + (NAMES[key] ?? key.replace("Arrow", "").toLowerCase());
  }
  if (location === KeyboardEvent.DOM_KEY_LOCATION_NUMPAD) return `keypad ${key}`;
  // AZERTY has its digits only with Shift, but German has "/" on the 7, and Ctrl+/ must be within reach.
  if (code.startsWith("Digit") && key !== "/") return code.slice(5);
  // Keyboards for other alphabets also have the US layout printed on them, and shortcuts go by that.
  const printed = code.startsWith("Key") ? code.slice(3) : PUNCTUATION[code];
  const isOtherAlphabet = /(?!\p{Script=Latin})\p{Letter}/u.test(key);
  return (printed && (isOtherAlphabet || printed[1] === key) ? printed[0] : key).toLowerCase();
}

/**
 * @param {KeyboardEvent} event
 * @param {boolean} isEditing
 * @returns {"browser" | "workbench" | "both"} With both, the browser goes on to type the key's character.
 */
export function ownerOf(event, isEditing) {
  const { shift, ctrl, alt } = modifiersOf(event);
  const name = nameOf(event);
  if (ctrl) {
    if (alt) return isEditing && event.metaKey && event.code === "KeyF" ? "workbench" : "browser";
    if (shift) return WITH_SHIFT.has(name) && (isEditing || name === "s" || name === "z") ? "workbench" : "browser";
    return SHORTCUTS.has(name) || (isEditing && EDITING_SHORTCUTS.has(name)) ? "workbench" : "browser";
  }
  // Alt types characters on a Mac. Elsewhere Alt+Left is Back, which a slip while typing must not be.
  if (alt) return isEditing && WITH_ALT.has(name) ? "workbench" : "browser";
  if (BROWSERS_OWN.has(name) || (name === "f3" && !isEditing)) return "browser";
  return [...event.key].length === 1 || event.key === "Dead" ? "both" : "workbench";
}
