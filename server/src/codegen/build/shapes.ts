import { isDeepStrictEqual } from "node:util";
import ts from "typescript";
import { type Field, pascal, type Shape, type Structure } from "../model.ts";

const { TypeFlags } = ts;
const PRIMITIVES = [
  ["number", TypeFlags.NumberLike],
  ["text", TypeFlags.StringLike],
  ["flag", TypeFlags.BooleanLike],
] as const;
const ABSENT = TypeFlags.Null | TypeFlags.Undefined | TypeFlags.Void;

const membersOf = (type: ts.Type): ts.Type[] => (type.isUnion() ? type.types : [type]);
const isObject = (type: ts.Type): boolean => (type.flags & (TypeFlags.Object | TypeFlags.Intersection)) !== 0;

/** Turns the compiler's types into shapes, and collects the structures that those name. */
export class Shapes {
  readonly structures: Structure[] = [];
  readonly #checker: ts.TypeChecker;
  readonly #known = new Map<ts.Type, Structure>();

  constructor(checker: ts.TypeChecker) {
    this.#checker = checker;
  }

  docOf(symbol: ts.Symbol | undefined): string {
    return ts.displayPartsToString(symbol?.getDocumentationComment(this.#checker));
  }

  /** It is not generic, and holds nothing that can be called. */
  isData(type: ts.Type, seen = new Set<ts.Type>()): boolean {
    if (seen.has(type)) return true;
    seen.add(type);
    if (type.flags & TypeFlags.Instantiable || type.getCallSignatures().length > 0) return false;
    if (!type.isUnion() && !isObject(type)) return true;
    const checker = this.#checker;
    const item = type.getNumberIndexType() ?? type.getStringIndexType();
    const fields = (): ts.Type[] => type.getProperties().map((field) => checker.getTypeOfSymbol(field));
    return (type.isUnion() ? type.types : item ? [item] : fields()).every((part) => this.isData(part, seen));
  }

  /** `name` is for a structure that has none of its own. */
  of(type: ts.Type, name: string): Shape {
    const present = membersOf(type).filter(({ flags }) => !(flags & ABSENT));
    const whole = present.length === membersOf(type).length;
    const shape = this.#present(whole ? type : this.#checker.getNonNullableType(type), present, name);
    return whole ? shape : { ...shape, nullable: true };
  }

  #present(type: ts.Type, members: ts.Type[], name: string): Shape {
    const checker = this.#checker;
    if (members.length === 0) return { kind: "any" };
    for (const [kind, flag] of PRIMITIVES) if (members.every(({ flags }) => flags & flag)) return { kind };
    if (!members.every(isObject)) return { kind: "any" };
    const itemName = name.replace(/(?<=ss)es$|s$/, "");
    if (checker.isArrayType(type)) return { kind: "list", of: this.of(type.getNumberIndexType()!, itemName) };
    if (!checker.isTupleType(type)) {
      if (members.some((member) => checker.isArrayLikeType(member))) return { kind: "any" };
      const value = type.getStringIndexType() ?? type.getNumberIndexType();
      if (value) return { kind: "map", of: this.of(value, itemName) };
    }
    if (!this.isData(type))
      throw new Error(`${name} cannot travel: ${checker.typeToString(type)} is not data`);
    return { kind: "named", name: this.#structure(type, name).name };
  }

  #structure(type: ts.Type, otherwise: string): Structure {
    const known = this.#known.get(type);
    if (known) return known;
    const symbol = type.aliasSymbol ?? type.getSymbol();
    const named = symbol && /^[A-Z]/.test(symbol.name) && !type.aliasTypeArguments;
    const name = named ? symbol.name : otherwise;
    if (this.structures.some((other) => other.name === name))
      throw new Error(`two types of the protocol would both be called ${name}`);
    const structure: Structure = { name, doc: named ? this.docOf(symbol) : "", fields: [] };
    this.#known.set(type, structure);
    this.structures.push(structure);
    if (this.#checker.isTupleType(type))
      return Object.assign(structure, {
        tuple: true,
        fields: this.#elements(type as ts.TupleTypeReference, name),
      });
    if (!type.isUnion()) return Object.assign(structure, { fields: this.#fields(type, name) });
    return Object.assign(structure, this.#choice(type, name) ?? { fields: this.#merged(type, name) });
  }

  #fields(type: ts.Type, owner: string): Field[] {
    return this.#checker.getPropertiesOfType(type).map((symbol) => {
      const value = this.#checker.getTypeOfSymbol(symbol);
      const words = membersOf(value).flatMap((word) => (word.isStringLiteral() ? [`"${word.value}"`] : []));
      return {
        name: symbol.name,
        doc: `${this.docOf(symbol)} ${words.length > 1 ? `One of ${words.join(", ")}.` : ""}`.trim(),
        shape: this.of(value, owner + pascal(symbol.name)),
        optional: (symbol.flags & ts.SymbolFlags.Optional) !== 0,
      };
    });
  }

  #elements(type: ts.TupleTypeReference, owner: string): Field[] {
    return this.#checker.getTypeArguments(type).map((element, index) => {
      const name = type.target.labeledElementDeclarations?.[index]?.name.getText() ?? `item${index + 1}`;
      const optional = index >= type.target.minLength;
      return { name, doc: "", shape: this.of(element, owner + pascal(name)), optional };
    });
  }

  /** A union in which one field's word tells the members apart. */
  #choice(union: ts.UnionType, name: string): Pick<Structure, "fields" | "variants"> | null {
    const valuesIn = (member: ts.Type, key: string): ts.Type[] =>
      membersOf(this.#checker.getTypeOfSymbol(member.getProperty(key)!));
    const key = union.getProperties().find((field) => {
      const values = union.types.flatMap((member) => valuesIn(member, field.name));
      return values.every((value) => value.isStringLiteral()) && new Set(values).size === values.length;
    })?.name;
    if (!key) return null;
    const variants: Record<string, string> = {};
    for (const member of union.types) {
      const words = valuesIn(member, key).map((word) => (word as ts.StringLiteralType).value);
      const variant = this.#structure(member, pascal(words[0]!) + /[A-Z][^A-Z]*$/.exec(name)![0]);
      variant.base = name;
      for (const word of words) variants[word] = variant.name;
    }
    return { variants, fields: [{ name: key, doc: "", shape: { kind: "text" }, optional: false }] };
  }

  /** Any other union is one structure, in which what some members lack is optional. */
  #merged({ types }: ts.UnionType, owner: string): Field[] {
    const all = types.flatMap((member) => this.#fields(member, owner));
    return [...new Set(all.map(({ name }) => name))].map((name) => {
      const same = all.filter((field) => field.name === name);
      const [first] = same as [Field];
      const alike = same.every(({ shape }) => isDeepStrictEqual(shape, first.shape));
      const optional = same.length < types.length || same.some((field) => field.optional);
      const shape: Shape = alike ? first.shape : { kind: "any" };
      return { ...first, optional, shape: optional ? { ...shape, nullable: true } : shape };
    });
  }
}
