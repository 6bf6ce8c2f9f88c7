import { Composer, type CST, type Document, isMap, Lexer, Parser, type YAMLError } from "yaml";
import { PACK_LIMITS } from "../limits.ts";
import { type Located, type Mistake, PastLimit, QUOTE_IT, Reader, TOO_DEEP } from "./yaml-values.ts";

export interface YamlResult {
  documents: Located[];
  mistakes: Mistake[];
  /** The offset at which each line starts. */
  lines: number[];
  /** The line of the first syntax error, after which the values are the parser's guess. */
  brokenAt?: number;
}

type Schema = "core" | "json";
type MapToken = CST.BlockMap | CST.FlowCollection;

const JSON_CURE = "this is not valid JSON, which has no comments and puts all text in double quotes";
const CURES: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: `check the indentation; a value with ": " in it needs quotes`,
  BAD_SCALAR_START: QUOTE_IT,
  TAB_AS_INDENT: "indent with spaces",
  UNEXPECTED_TOKEN: QUOTE_IT,
};

/** How many tokens may pile up before the finished definitions among them are read and let go. */
const TOKENS_PER_PIECE = 2000;

function isMapToken(token: CST.Token | undefined): token is MapToken {
  return token?.type === "block-map" || (token?.type === "flow-collection" && token.start.source === "{");
}

/** Cuts all but the last entry out of a map that is being parsed, as a document of their own. */
function cutFinished(map: MapToken): CST.Document {
  const items = map.items.splice(0, map.items.length - 1);
  const piece = { ...map, items } as MapToken;
  const { start: next, key } = map.items[0]!;
  // With nothing before it, a key would seem to start where the map does, and so to be too long.
  if (next.length === 0 && key)
    next.push({ type: "space", offset: key.offset, indent: map.indent, source: "" });
  if (piece.type === "flow-collection") {
    const comma = next.findIndex(({ type }) => type === "comma");
    if (comma >= 0) next.splice(comma, 1);
    piece.end = [{ ...piece.start, type: "flow-map-end", source: "}" }];
  }
  return { type: "document", offset: map.offset, start: [], value: piece };
}

/**
 * One pass over a text. The library's syntax tree takes about 150 times the text's size, so each
 * section is read in pieces while it is parsed, and the tree of a whole file never exists.
 */
class Pass {
  readonly reader = new Reader();
  readonly documents: Located[] = [];
  brokenAt: number | undefined;
  private lastError = -Infinity;
  private readonly schema: Schema;

  constructor(schema: Schema) {
    this.schema = schema;
  }

  run(text: string): void {
    for (const document of this.compose(this.tokens(text))) {
      this.checked(
        document,
        () => document.contents && this.documents.push(this.reader.read(document.contents)),
      );
    }
  }

  private compose(tokens: Iterable<CST.Token>): Iterable<Document.Parsed> {
    return new Composer({ schema: this.schema, uniqueKeys: false }).compose(tokens);
  }

  private *tokens(text: string): Generator<CST.Token> {
    const { lines } = this.reader;
    const parser = new Parser((offset) => lines.push(offset));
    let held = 0;
    for (const lexeme of new Lexer().lex(text)) {
      yield* parser.next(lexeme);
      // Checked here, before anything recurses.
      if (parser.stack.length > PACK_LIMITS.nesting + 2) throw new PastLimit(parser.offset, TOO_DEEP);
      if (++held >= TOKENS_PER_PIECE && this.readFinished(parser.stack)) held = 0;
      if (held > PACK_LIMITS.definitionTokens) {
        throw new PastLimit(
          parser.offset,
          `one definition has more than ${PACK_LIMITS.definitionTokens} tokens`,
        );
      }
    }
    yield* parser.end();
  }

  /** Reads the finished sections, and the finished definitions of the open one. */
  private readFinished([, file, section]: CST.Token[]): boolean {
    // The entries before one that has reached its colon are whole.
    if (!isMapToken(file) || !isMapToken(section) || !section.items.at(-1)?.sep?.length) return false;
    const maps = [file, section].filter(({ items }) => items.length > 1);
    for (const document of this.compose(maps.map(cutFinished))) {
      this.checked(document, () => isMap(document.contents) && this.reader.readStart(document.contents));
    }
    return maps.length > 0;
  }

  /** Reports a document's syntax errors, and then what `read` finds before the first of them. */
  private checked(document: Document.Parsed, read: () => unknown): void {
    const { reader } = this;
    for (const error of document.errors) {
      const { line } = reader.at(error.pos[0]);
      const cure = this.schema === "json" ? JSON_CURE : CURES[error.code];
      // One slip makes the parser stumble on the lines that follow it; in JSON, on all of them.
      const fresh = this.schema === "json" ? this.brokenAt === undefined : line > this.lastError + 1;
      if (fresh) reader.refuse(error.pos[0], cure ? `${error.message}; ${cure}` : error.message);
      this.lastError = Math.max(this.lastError, line);
      this.brokenAt = Math.min(this.brokenAt ?? line, line);
    }
    const known = reader.mistakes.length;
    read();
    for (const mistake of reader.mistakes.splice(known)) {
      if (mistake.line < (this.brokenAt ?? Infinity)) reader.mistakes.push(mistake);
    }
  }
}

/** Reads every document of a YAML or JSON text. It never throws for a mistake in the text. */
export function readYaml(text: string, schema: Schema = "core"): YamlResult {
  const pass = new Pass(schema);
  const { lines, mistakes } = pass.reader;
  try {
    pass.run(text);
  } catch (error) {
    if (!(error instanceof PastLimit)) throw error;
    return {
      documents: [],
      mistakes: [{ ...pass.reader.at(error.offset), message: error.message }],
      lines,
      brokenAt: 1,
    };
  }
  return { documents: pass.documents, mistakes, lines, brokenAt: pass.brokenAt };
}
