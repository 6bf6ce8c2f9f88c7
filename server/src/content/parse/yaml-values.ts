import {
  type Alias,
  isAlias,
  isMap as isMapNode,
  isScalar,
  type ParsedNode,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { isMap } from "../../../../shared/is-map.ts";
import { PACK_LIMITS } from "../limits.ts";
import { lineAndColumn, type Position, within } from "./position.ts";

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
  position: { at: number; inside: Record<string, Position> };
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
  /** The offset at which each line starts. */
  readonly lines = [0];
  private readonly anchors = new Map<string, Measured>();
  private readonly started = new Map<number, OpenMap>();
  private written = 0;
  private copied = 0;

  at(position: Position): { line: number; column: number } {
    return lineAndColumn(this.lines, position);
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

  private leaf(value: unknown, position: Position): Measured {
    return { value, position, size: 1, depth: 0 };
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
    const at = node.range[0];
    const result = this.leaf(node.value, at);
    if (typeof node.value === "string") {
      result.value = node.value.normalize();
      // A long text counts as many values, or its aliases could fill the memory.
      result.size += Math.floor(node.value.length / 32);
      if (node.type === "BLOCK_LITERAL") result.position = { at, body: this.at(at).line + 1 };
    } else if (typeof node.value === "number" && !Number.isFinite(node.value)) {
      this.refuse(at, `${node.source} is not a finite number`);
    }
    return result;
  }

  private list(node: YAMLSeq.Parsed): Measured {
    const value: unknown[] = [];
    const inside: Position[] = [];
    const result = this.leaf(value, { at: node.range[0], inside });
    for (const item of node.items) {
      const child = this.child(result, item);
      inside.push(child.position);
      value.push(child.value);
    }
    return result;
  }

  private map(node: YAMLMap.Parsed): OpenMap {
    const start = node.range[0];
    const result: OpenMap = this.started.get(start) ?? {
      value: {},
      position: { at: start, inside: {} },
      size: 1,
      depth: 0,
      inherited: null,
    };
    this.started.delete(start);
    const { value } = result;
    const { inside } = result.position;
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
        const { line } = this.at(inside[key]!);
        this.refuse(offset, `duplicate "${key}": it is already on line ${line}`, "duplicate");
      } else {
        value[key] = child.value;
        inside[key] = typeof child.position === "number" ? offset : { ...child.position, at: offset };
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
        yield* this.merged({ value: item, position: within(position, index) }, offset);
      }
    } else if (isMap(value)) {
      for (const [key, item] of Object.entries(value)) {
        yield [key, { value: item, position: within(position, key) }];
      }
    } else {
      this.refuse(offset, `"<<" takes a map, or a list of maps`);
    }
  }
}
