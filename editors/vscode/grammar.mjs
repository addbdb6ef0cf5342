// Writes the TextMate grammar, which colours a file until the language server has answered.
// Its keywords are read from the language's own grammar: node grammar.mjs OUTPUT

import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";

const SYNTAX = new URL("../../interpreter/cardwright/syntax/", import.meta.url);

/** @returns {string[]} The quoted words of Lark's rules, outside its comments and patterns. */
function keywords() {
  const text = ["grammar.lark", "scenario.lark"]
    .map((file) => readFileSync(new URL(file, SYNTAX), "utf8"))
    .join("\n");
  const parts = text.matchAll(/\/\/.*|"((?:\\.|[^"\\\n])*)"|\/(?:\\.|[^/\\\n])+\//g);
  const words = [...parts].map((part) => part[1] ?? "").filter((word) => /^\w+$/.test(word));
  return [...new Set(words)].sort();
}

const values = [
  { name: "keyword.control.cardwright", match: `(?<![.\\w])(${keywords().join("|")})(?![.\\w(])` },
  { name: "constant.numeric.cardwright", match: "\\b[0-9]+\\b" },
  { name: "entity.name.function.cardwright", match: "\\w+(?=\\()" },
];

const text = {
  name: "string.quoted.double.cardwright",
  begin: '["“„]',
  end: '["“”]|$',
  patterns: [
    { name: "constant.character.escape.cardwright", match: "\\\\." },
    { name: "meta.embedded.cardwright", begin: "\\{", end: "\\}|$", patterns: values },
  ],
};

const grammar = {
  name: "Cardwright",
  scopeName: "source.cardwright",
  patterns: [
    // A description that is never closed ends with its block.
    { name: "comment.block.cardwright", begin: '["“”]{3}', end: '["“”]{3}|^(?=\\S)' },
    { name: "string.unquoted.row.cardwright", match: "^\\s*\\|.*" },
    {
      match: '^\\s+(play|allow|refuse)\\s+([^"“„#].*?)(?=\\s+because\\b|\\s+#(?![0-9])|$)',
      captures: {
        1: { name: "keyword.control.cardwright" },
        2: { name: "string.unquoted.move.cardwright" },
      },
    },
    { name: "comment.line.number-sign.cardwright", match: "#.*" },
    text,
    ...values,
  ],
};

const output = process.argv[2];
mkdirSync(dirname(output), { recursive: true });
writeFileSync(output, JSON.stringify(grammar, null, 2));
