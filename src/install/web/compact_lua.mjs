// Makes the library's Lua smaller to download and quicker to read. All code stays on its line, for the sake of errors.

const LONG_BRACKETS = String.raw`\[(?<level>=*)\[[^]*?\]\k<level>\]`;
const QUOTED = String.raw`"(?:[^"\\]|\\[^])*"|'(?:[^'\\]|\\[^])*'`;
const PIECE = new RegExp(String.raw`(?:--)?${LONG_BRACKETS}|--.*|${QUOTED}|[ \t]+`, "g");
// The characters on the two sides of a space, where they could be read as one token without it.
const JOINABLE = /^([\w.][\w.]|--|\[[[=]|[<>=~/:][<>=/:])$/;

/** @param {string} text */
const breaksOf = (text) => text.replace(/.+/g, "");

/**
 * Drops comments and spaces.
 * @param {string} source
 */
export function compactLua(source) {
  // Help and completion read the annotations of such a file, and its declarations: see noisebox/reference.
  const isDescribed = /@(class|alias) nb/.test(source);
  return source.replace(PIECE, (piece, _level, at) => {
    if (isDescribed && piece.startsWith("---")) return piece;
    if (piece.startsWith("--")) return source[at + piece.length] === "\n" ? breaksOf(piece) : `${breaksOf(piece)} `;
    if (piece.trim()) return piece;
    const sides = (source[at - 1] ?? "\n") + source[at + piece.length];
    return (isDescribed ? sides[0] !== "\n" : JOINABLE.test(sides)) ? " " : "";
  });
}
