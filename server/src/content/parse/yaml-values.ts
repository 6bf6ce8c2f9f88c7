import {
  type Alias,
  isAlias,
  isMap as isMapNode,
  isScalar,
  LineCounter,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { isMap } from "../../../../shared/is-map.ts";
import { PACK_LIMITS } from "../limits.ts";
import { type Position } from "./parsed.ts";

export interface Located {
  value: unknown;
  position: Position;
}

export interface Mistake {
  line: number;
  column: number;
  message: string;
  code?: "duplicate" | undefined;
}

interface Measured extends Located {
  /** How many values it holds, and how deep, with aliases written out. */
  size: number;
  depth: number;
}

/** A map, while its entries are being added. */
interface OpenMap extends Measured {
  value: Record<string, unknown>;
  /** Keys that came from `<<`, which the map's own may replace. */
  inherited: Set<string> | null;
}

export class PastLimit extends Error {
  readonly offset: number;

  constructor(offset: number, message: string) {
    super(message);
    this.offset = offset;
  }
}

export const TOO_DEEP = `values are nested more than ${PACK_LIMITS.nesting} deep`;
export const QUOTE_IT = "if this is a formula or a text, put it in quotes";

/**
 * Turns YAML nodes into plain values with their positions. The library's own conversion keeps no
 * positions, and its search for an alias's anchor and for duplicate keys takes quadratic time.
 */
export class Reader {
  readonly mistakes: Mistake[] = [];
  readonly lines = new LineCounter();
  private readonly anchors = new Map<string, Measured>();
  private readonly started = new Map<number, OpenMap>();
  private written = 0;
  private copied = 0;

  at(offset: number): Position {
    const { line, col } = this.lines.linePos(offset);
    return { line: Math.max(1, line), column: Math.max(1, col) };
  }

  refuse(offset: number, message: string, code?: Mistake["code"]): void {
    this.mistakes.push({ ...this.at(offset), message, code });
  }

  /** Reads the first entries of a map that is still being parsed. `read` later adds the rest to them. */
  readStart(node: YAMLMap.Parsed): void {
    this.started.set(node.range[0], this.map(node));
  }

  read(node: ParsedNode): Measured {
    if (isAlias(node)) return this.alias(node);
    const offset = node.range[0];
    if (++this.written > PACK_LIMITS.fileValues) {
      throw new PastLimit(
        offset,
        `a file may hold at most ${PACK_LIMITS.fileValues} values; split it into several`,
      );
    }
    if (node.tag !== undefined && node.tag !== "tag:yaml.org,2002:str") {
      this.refuse(offset, `YAML reads a leading "!" as a tag; put the whole formula in quotes`);
    }
    const result = isScalar(node) ? this.scalar(node) : isMapNode(node) ? this.map(node) : this.list(node);
    if (result.depth > PACK_LIMITS.nesting) throw new PastLimit(offset, TOO_DEEP);
    if (node.anchor) this.anchors.set(node.anchor, result);
    return result;
  }

  private leaf(value: unknown, offset: number): Measured {
    return { value, position: this.at(offset), size: 1, depth: 0 };
  }

  private alias(node: Alias.Parsed): Measured {
    const target = this.anchors.get(node.source);
    if (!target) {
      this.refuse(node.range[0], `no complete anchor &${node.source} comes before this alias in the file`);
      return this.leaf(null, node.range[0]);
    }
    this.copied += target.size;
    if (this.copied > PACK_LIMITS.aliasValues) {
      throw new PastLimit(node.range[0], `aliases copy more than ${PACK_LIMITS.aliasValues} values`);
    }
    return target;
  }

  private scalar(node: Scalar.Parsed): Measured {
    const result = this.leaf(node.value, node.range[0]);
    if (typeof node.value === "string") {
      result.value = node.value.normalize();
      // A long text counts as many values, or its aliases could fill the memory.
      result.size += Math.floor(node.value.length / 32);
      if (node.type === "BLOCK_LITERAL") result.position.body = result.position.line + 1;
    } else if (typeof node.value === "number" && !Number.isFinite(node.value)) {
      this.refuse(node.range[0], `${node.source} is not a finite number`);
    }
    return result;
  }

  private list(node: YAMLSeq.Parsed): Measured {
    const value: unknown[] = [];
    const result = this.leaf(value, node.range[0]);
    const inside: Record<string, Position> = (result.position.inside = {});
    for (const item of node.items) {
      const child = this.child(result, item);
      inside[value.length] = child.position;
      value.push(child.value);
    }
    return result;
  }

  private map(node: YAMLMap.Parsed): OpenMap {
    const start = node.range[0];
    const result: OpenMap = this.started.get(start) ?? {
      value: {},
      position: this.at(start),
      size: 1,
      depth: 0,
      inherited: null,
    };
    this.started.delete(start);
    const { value } = result;
    const inside = (result.position.inside ??= {});
    for (const pair of node.items) {
      const offset = (pair.key ?? node).range[0];
      const key = this.key(pair.key, offset);
      if (key === undefined) continue;
      if (pair.value === null) {
        const cure = node.flow ? "inside { }, a formula with a comma needs quotes" : "add a colon and one";
        this.refuse(offset, `"${key}" has no value; ${cure}`);
        continue;
      }
      const child = this.child(result, pair.value);
      if (key === "<<") {
        for (const [name, merged] of this.merged(child, offset)) {
          if (Object.hasOwn(value, name)) continue;
          value[name] = merged.value;
          inside[name] = merged.position;
          (result.inherited ??= new Set()).add(name);
        }
      } else if (Object.hasOwn(value, key) && !result.inherited?.delete(key)) {
        this.refuse(offset, `duplicate "${key}": it is already on line ${inside[key]?.line}`, "duplicate");
      } else {
        value[key] = child.value;
        const { line, column } = this.at(offset);
        inside[key] = { line, column, body: child.position.body, inside: child.position.inside };
      }
    }
    return result;
  }

  private child(parent: Measured, node: ParsedNode): Measured {
    const child = this.read(node);
    parent.size += child.size;
    parent.depth = Math.max(parent.depth, child.depth + 1);
    return child;
  }

  /** A key is its text as written, so the id `007` keeps its zeros. */
  private key(node: ParsedNode | null, offset: number): string | undefined {
    if (!isScalar(node)) this.refuse(offset, `a key must be plain text; ${QUOTE_IT}`);
    else if (node.source === "__proto__") this.refuse(offset, `"__proto__" cannot be a name`);
    else return node.source.normalize();
    return undefined;
  }

  private *merged({ value, position }: Located, offset: number): Generator<[string, Located]> {
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) {
        yield* this.merged({ value: item, position: position.inside?.[index] ?? position }, offset);
      }
    } else if (isMap(value)) {
      for (const [key, item] of Object.entries(value)) {
        yield [key, { value: item, position: position.inside?.[key] ?? position }];
      }
    } else {
      this.refuse(offset, `"<<" takes a map, or a list of maps`);
    }
  }
}
